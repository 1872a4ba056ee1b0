package dev.fusebox.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.Policy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PolicyFilesTest {
    private static final String CLEAN = """
            name: pay
            endpoint: payments/*
            breaker:
              windowCalls: 10
              observeOnly: true
            ---
            name: mail
            endpoint: mail/send
            breaker:
              windowCalls: 10
              observeOnly: true
            """;

    static Stream<String> sameAsClean() {
        return Stream.of(
                "\uFEFF" + CLEAN,
                CLEAN.replace("\n", "\r\n"),
                CLEAN.strip(),
                CLEAN.replace("\n", "\n\n"),
                "# Ours\n---\n---\n" + CLEAN.replace("10", "10 # calls") + "---\n",
                CLEAN.replace("10", "'010'").replace("true", "yes"),
                """
                - {name: pay, endpoint: payments/*, breaker: &usual {windowCalls: 10, observeOnly: true}}
                - {name: mail, endpoint: mail/send, breaker: *usual, version: 3, updatedBy: admin}
                """,
                """
                x-usual: &usual {windowCalls: 99, observeOnly: true}
                items:
                  - {name: pay, endpoint: payments/*, breaker: {<<: *usual, windowCalls: 10}}
                  - {name: mail, endpoint: mail/send, breaker: {<<: [{windowCalls: 10}, *usual]}}
                """);
    }

    @ParameterizedTest
    @MethodSource
    void sameAsClean(String text) {
        assertThat(read(text)).hasSize(2).isEqualTo(read(CLEAN));
    }

    static Stream<Arguments> aMistakeIsGivenWithItsLine() {
        String bomb = IntStream.range(1, 12)
                .mapToObj(level -> "x-%d: &a%d [%s]\n".formatted(level, level, ("*a" + (level - 1) + ", ").repeat(9)))
                .collect(Collectors.joining("", "x-0: &a0 x\n", ""));
        String tower = IntStream.range(1, 100)
                .mapToObj(level -> "x-%d: &a%d [*a%d]\n".formatted(level, level, level - 1))
                .collect(Collectors.joining("", "x-0: &a0 x\n", ""));
        return Stream.of(
                Arguments.of(
                        CLEAN.replace("mail/send", "mail/send\nretry:\n  maxAtempts: 2"),
                        "10: retry.maxAtempts is not a known field; did you mean maxAttempts?"),
                Arguments.of(
                        CLEAN.replaceFirst("windowCalls: 10", "openFor: 30"),
                        "4: breaker.openFor must be a duration with a unit"),
                Arguments.of(
                        "\nname: a\nendpoint: a\nbulkhead:\n  shared: true", "4: bulkhead.maxConcurrent is required"),
                Arguments.of("name: a\nendpoint: a\nbreaker:\n", "3: breaker is empty"),
                Arguments.of("name: a\nendpoint: a\nservice:\n", "3: service is empty"),
                Arguments.of(
                        CLEAN.replace("name: mail", "name: pay"), "7: name pay is also that of the policy at f.yaml:1"),
                Arguments.of(
                        CLEAN.replace("mail/send", "payments/*"),
                        "8: endpoint payments/* already has a policy for every service, at f.yaml:1"),
                Arguments.of(CLEAN.replace("---\n", ""), "6: the key \"name\" is a duplicate of that on line 1"),
                Arguments.of(CLEAN.replace("  ", "\t"), "4: this line has a tab"),
                Arguments.of(CLEAN.replace("name: pay", "name:\u00A0pay"), "1: this line has a pasted no-break space"),
                Arguments.of(CLEAN.replace("t: mail", "t:\u00A0mail"), "8: this line has a pasted no-break space"),
                Arguments.of(CLEAN.replace("s: 10", "s:\u202F10"), "4: this line has a pasted narrow no-break space"),
                Arguments.of(CLEAN.replace("  ", "\u00A0 "), "4: this line has a pasted no-break space"),
                Arguments.of("breaker:\n  windowCalls:\u00A010", "2: this line has a pasted no-break space"),
                Arguments.of("-\u00A0name: a", "1: this line has a pasted no-break space"),
                Arguments.of("```yaml\n" + CLEAN + "```\n", "1: this line is a code fence"),
                Arguments.of(CLEAN + "```\n", "12: this line is a code fence"),
                Arguments.of("name: a\nendpoint: *\n", "2: a value that starts with * needs quotes"),
                Arguments.of("name: !!java.net.URL [x]", "1: the tag"),
                Arguments.of("name: &me [*me]", "1: \"*me\" names no anchor"),
                Arguments.of("items: []\nnextCursor: abc", "2: nextCursor shows"),
                Arguments.of("[".repeat(100_000), "1: the nesting is deeper than the limit"),
                Arguments.of(tower, "51: the nesting is deeper than the limit"),
                Arguments.of(bomb, "8: with its aliases expanded"),
                Arguments.of("name: " + "x".repeat(2_000_000), "1: this line is longer than the limit"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource
    void aMistakeIsGivenWithItsLine(String text, String message) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(FileException.class)
                .hasMessageStartingWith("f.yaml:" + message);
    }

    @Test
    void eachFaultyPolicyIsNamedUpToTwenty() {
        assertThatThrownBy(() -> read("- name: a\n".repeat(30)))
                .isInstanceOfSatisfying(
                        FileException.class,
                        e -> assertThat(e.faults())
                                .hasSize(20)
                                .last()
                                .isEqualTo(new Fault("f.yaml", 20, "endpoint", "endpoint is required")));
    }

    @Test
    void tenThousandMayShareAnAnchorAndOneMoreIsRefused() {
        String many = IntStream.range(0, 10_000)
                .mapToObj(n -> "- {name: p%d, endpoint: e%d, retry: *r}\n".formatted(n, n))
                .collect(Collectors.joining("", "x-r: &r {maxAttempts: 2}\nitems:\n", ""));

        assertThat(read(many)).hasSize(10_000);
        assertThatThrownBy(() -> read(many + "- {name: last, endpoint: last}"))
                .hasMessageContaining("limit of 10,000 policies");
    }

    @Test
    void aRateLimitAndTheScopeOfABreakerAreReadAndWrittenBack() {
        List<Policy> policies = read("""
                name: partner
                endpoint: partner/*
                rateLimit: { calls: 100, per: 1m, burst: 5, maxWait: 2s, scope: fleet, shared: yes }
                breaker: { scope: fleet }
                """);

        assertThat(PolicyFiles.write(policies)).contains("rateLimit:", "per: 1m", "shared: true", "scope: fleet");
        assertThat(read(PolicyFiles.write(policies))).isEqualTo(policies);
    }

    @Test
    void whateverIsWrittenIsReadBackTheSame() {
        List<String> pieces = List.of(
                "no",
                "null",
                "~",
                "007",
                "1e3",
                "<<",
                "#",
                ": ",
                "- ",
                "'",
                "\"",
                "\\",
                "&a",
                "!",
                "%",
                "é",
                "\uD83D\uDE00",
                "\u2028",
                "\u00A0",
                "\uFEFF",
                "\uFFFE",
                "---",
                "{",
                "]",
                "\n",
                "\r\n",
                "\t",
                " ");
        Random random = new Random(1);
        List<Policy> policies = new ArrayList<>();
        for (int n = 0; n < 2000; n++) {
            String text = random.ints(1 + random.nextInt(4), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            policies.add(Policy.fromMap(Map.of(
                    "name",
                    "0" + n,
                    "endpoint",
                    text.replaceAll("[\\s\\u2028\\u00A0\\uFEFF]|\\*(?!$)", "_"),
                    "service",
                    n + ".0",
                    "description",
                    text,
                    "breaker",
                    Map.of(),
                    "retry",
                    Map.of(
                            "backoff",
                            "fixed",
                            "jitterPercent",
                            random.nextDouble() / 1000,
                            "retryExceptions",
                            List.of()))));
        }

        assertThat(read(PolicyFiles.write(policies))).isEqualTo(policies);
    }

    private static List<Policy> read(String text) {
        return PolicyFiles.read(List.of(new SourceFile("f.yaml", text)));
    }
}
