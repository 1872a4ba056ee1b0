package dev.fusebox.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.Policy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MergedFilesTest {
    private static final SourceFile SHARED = new SourceFile("shared.yaml", """
            - name: pay
              endpoint: payments/*
              timeout: {perAttempt: 2s, total: 5s}
              breaker:
                windowCalls: 10
                minimumCalls: 10
              retry: {statuses: [502, 503]}
            - {name: mail, endpoint: mail/*, retry: {}}
            """);

    @Test
    void aLaterFileReplacesOnlyTheFieldsThatItHas() {
        List<Policy> merged = merge(
                "\uFEFF- {name: pay, timeout: {total: 9s}, retry: {statuses: [504]}}\r\n- {name: sms, endpoint: sms/*}\r\n",
                "{name: pay, timeout: {total: 8s}, breaker: {}, bulkhead: {maxConcurrent: 4}}");

        assertThat(merged).isEqualTo(PolicyFiles.read(List.of(new SourceFile("whole.yaml", """
                - name: pay
                  endpoint: payments/*
                  timeout: {perAttempt: 2s, total: 8s}
                  breaker: {windowCalls: 10, minimumCalls: 10}
                  retry: {statuses: [504]}
                  bulkhead: {maxConcurrent: 4}
                - {name: mail, endpoint: mail/*, retry: {}}
                - {name: sms, endpoint: sms/*}
                """))));
    }

    @Test
    void nullRemovesAField() {
        Policy pay = merge("{name: pay, breaker: {windowCalls: null, windowTime: 1m}}")
                .get(0);

        assertThat(pay.toMap()).containsEntry("breaker", Map.of("windowTime", "1m", "minimumCalls", 10));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {name: pay, timeout: {total: 9}}             | 1.yaml:1: timeout.total must be a duration
            {name: pay, breaker: {windowCalls: 5}}       | shared.yaml:6: breaker.minimumCalls must be at most
            {name: pay, timeout: {totl: null}}           | 1.yaml:1: timeout.totl is not a known field
            {name: pay, retry: null}                     | 1.yaml:1: retry is empty
            {name: pay, service: null}                   | 1.yaml:1: service is empty
            {name: pya, timeout: {total: 9s}}            | 1.yaml:1: endpoint is required, since no earlier path has
            [{name: pay}, {name: pay}]                   | 1.yaml:1: name pay is also that of the policy at 1.yaml:1
            {name: mail, endpoint: payments/*}           | 1.yaml:1: endpoint payments/* already has a policy
            """)
    void aFaultNamesTheFileThatSetTheField(String later, String message) {
        assertThatThrownBy(() -> merge(later)).isInstanceOf(FileException.class).hasMessageStartingWith(message);
    }

    @Test
    void twoFilesOfOneLayerCannotShareAName() {
        SourceFile copy = new SourceFile("copy.yaml", "{name: pay, endpoint: refunds/*}");
        SourceFile later = new SourceFile("production.yaml", "{name: pay, timeout: {total: 9s}}");

        assertThatThrownBy(() -> PolicyFiles.readMerged(List.of(List.of(SHARED, copy), List.of(later))))
                .hasMessage("copy.yaml:1: name pay is also that of the policy at shared.yaml:1");
    }

    private static List<Policy> merge(String... later) {
        List<List<SourceFile>> layers = new ArrayList<>(List.of(List.of(SHARED)));
        for (String text : later) {
            layers.add(List.of(new SourceFile(layers.size() + ".yaml", text)));
        }
        return PolicyFiles.readMerged(layers);
    }
}
