package dev.fusebox.experiments.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest {

    @Test
    void oneClaimOutOfBoundsFailsTheReportAndIsMarked() {
        Report report = reportWith(
                Claim.atLeast("Served", Figure.percent(1, 2), 50), new Claim("Quick", Figure.seconds(2), 0.25, 1));

        assertThat(report.holds()).isFalse();
        assertThat(report.markdown()).isEqualTo("""
                # Title

                |         | Before |  After |
                | ------- | -----: | -----: |
                | Letters | 6.0 ms | 5.0 ms |

                - Holds: Served (50.0%; must be at least 50.0%)
                - FAILS: Quick (2.00 s; must be 0.25 s to 1.00 s)
                """);
    }

    @Test
    void aClaimAboutWhatNeverHappenedFails() {
        assertThat(Claim.atMost("Opens", Figure.seconds(Double.NaN), 1).holds()).isFalse();
        assertThat(Claim.atLeast("Served", Figure.percent(0, 0), 0).holds()).isFalse();
    }

    private static Report reportWith(Claim... claims) {
        Table<String> table = new Table<>(List.of("Before", "After"), name -> name)
                .row("Letters", name -> Figure.millis(name.length()));
        return new Report(table, new Plot("Title", "x", List.of(), List.of()), List.of(claims));
    }
}
