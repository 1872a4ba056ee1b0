package dev.fusebox.controlplane.tuning.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.Policy;
import dev.fusebox.files.PolicyFiles;
import dev.fusebox.files.SourceFile;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShadowCoverageTest {
    private static final String FIGURES = "It opened twice.";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            breaker: {scope: fleet}            | breaker.scope | A replay can.
            breaker: {}, rateLimit: {calls: 5} | rateLimit     | can also be tried with observeOnly.
            """)
    void aShadowThatRunsTheLiveBreakerGivesNoFiguresAndSaysWhatToUse(String draft, String untested, String ending) {
        ShadowCoverage coverage = new ShadowCoverage(policy("breaker: {}"), policy(draft));

        assertThat(coverage.untested()).containsExactly(untested);
        assertThat(coverage.summary(FIGURES))
                .startsWith("This shadow tests nothing")
                .doesNotContain(FIGURES)
                .endsWith(ending);
    }

    @Test
    void aNewThresholdForAFleetBreakerIsTestedOnlyForEachInstance() {
        ShadowCoverage coverage = new ShadowCoverage(
                policy("breaker: {scope: fleet}"), policy("breaker: {scope: fleet, failureRatePercent: 30}"));

        assertThat(coverage.untested()).isEmpty();
        assertThat(coverage.summary(FIGURES)).startsWith(FIGURES).contains("each instance's calls alone");
    }

    @Test
    void aNewThresholdForAnOrdinaryBreakerNeedsNoCaveat() {
        ShadowCoverage coverage =
                new ShadowCoverage(policy("breaker: {}"), policy("breaker: {failureRatePercent: 30}"));

        assertThat(coverage.summary(FIGURES)).isEqualTo(FIGURES);
    }

    private static Policy policy(String sections) {
        return PolicyFiles.read(List.of(new SourceFile("p.yaml", "{name: p, endpoint: '*', " + sections + "}")))
                .get(0);
    }
}
