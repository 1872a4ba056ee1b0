package dev.fusebox.importer;

import static dev.fusebox.importer.Imports.field;
import static dev.fusebox.importer.Imports.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.Policy;
import dev.fusebox.files.FileException;
import dev.fusebox.files.SourceFile;
import dev.fusebox.importer.settings.Finding;
import dev.fusebox.importer.settings.Outcome;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ImporterTest {
    private static final String CLEAN = """
            resilience4j:
              retry:
                instances:
                  pay:
                    maxAttempts: 4
                    retryExceptions:
                      - a.B
                      - c.D
            """;

    static Stream<Arguments> sameAsClean() {
        String properties =
                "resilience4j.retry.instances.pay.max-attempts = 4 \r\n# Café \u4e2d\r\nresilience4j.retry.instances.pay.retry_exceptions=a.B,\\\r\n  c.D";
        return Stream.of(
                Arguments.of(
                        "a.yml", "\uFEFF" + CLEAN.replace("\n", " # so\r\n\r\n").strip()),
                Arguments.of(
                        "a.yml",
                        CLEAN.replace(": 4", ": 9") + "---\nresilience4j.retry.instances.pay.MAX_ATTEMPTS: 4\n---\n"),
                Arguments.of(
                        "a.yml",
                        "usual: &u {maxAttempts: 4}\nresilience4j.retry.backends:\n  [pay]: {<<: *u, retryExceptions: 'a.B, c.D'}"),
                Arguments.of("a.yml", CLEAN.replace(": 4", ": ${PATH:${tries}}") + "tries: ${HOME:4}"),
                Arguments.of(
                        "a.yml",
                        CLEAN
                                + "info:\n  version: @project.version@\n  all: [@a@, @b@-x]\nspring.profiles.active: @env@"),
                Arguments.of("a.yml", CLEAN + "help: |\n  Note:\u00A0see\n  ```\n  \u00A0this\n  ```\n"),
                Arguments.of("a.properties", "\uFEFF" + properties),
                Arguments.of(
                        "a.json",
                        "{\n\t\"resilience4j.retry.instances.pay\": {\"maxAttempts\": 4, \"retryExceptions\": [\"a.B\", \"c.D\"]}}"));
    }

    @ParameterizedTest
    @MethodSource
    void sameAsClean(String name, String text) {
        assertThat(Imports.of(name, text).policies())
                .hasSize(1)
                .isEqualTo(yaml(CLEAN).policies());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            circuitbreaker.instances.a.failureRateTreshold: 1 | LEFT_OUT | did you mean failureRateThreshold?
            circuitbraker.instances.a.failureRateThreshold: 1 | LEFT_OUT | did you mean circuitbreaker?
            circuitbreaker.failureRateThreshold: 1 | LEFT_OUT | it belongs under instances.NAME
            circuitbreaker.instances.a.recordFailurePredicate: no.Such | LEFT_OUT | A Java predicate
            circuitbreaker.instances.a.waitDurationInOpenState.seconds: 5 | LEFT_OUT | no keys below it
            circuitbreaker.instances.a.slidingWindowSize: 20000 | APPROXIMATED | can be is 10000
            circuitbreaker.instances.a.ringBufferSizeInClosedState: 5 | CARRIED_OVER | so it was honoured
            circuitbreaker.instances.a.initialState: forced_open | LEFT_OUT | fusebox force-open
            circuitbreaker.configs.spare.slidingWindowSize: 5 | LEFT_OUT | nothing inherits it
            circuitBreakers: [{name: a}] | LEFT_OUT | Dropwizard
            retry.instances.a.enableExponentialBackoff: true | LEFT_OUT | unless the same block sets waitDuration
            retry.instances.a.maxAttempts: ${PATH} | LEFT_OUT | reads no environment
            bulkhead.instances.a.queueCapacity: 3 | LEFT_OUT | a key of thread-pool-bulkhead
            bulkhead.instances.a.maxConcurrentCall: 3 | LEFT_OUT | rename it maxConcurrentCalls
            circuitbreaker.instances.failureRateThreshold: 20 | LEFT_OUT | where the name of an instance
            retry.instances.a.ignoreExceptions: java.lang.RuntimeException | APPROXIMATED | a timeout is no longer retried
            ratelimiter.instances.a: {limitRefreshPeriod: 1s} | APPROXIMATED | fixed cycles
            ratelimiter.limiters.a.timeoutDuration: 0 | CARRIED_OVER | Became rateLimit.maxWait
            ratelimiter.backends.a.limitForPeriod: 3 | LEFT_OUT | ignores it too
            ratelimiter.instances.a.subscribeForEvents: true | LEFT_OUT | own reporting
            ratelimiter.limiters.a.timeoutInMillis: 5 | LEFT_OUT | rename it timeoutDuration
            ratelimiter.rateLimiterAspectOrder: 1 | CARRIED_OVER | own order
            """)
    void eachKeyIsAccountedFor(String line, Outcome outcome, String reason) {
        assertThat(yaml("server.port: 1\nresilience4j." + line).findings())
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.line()).isEqualTo(2);
                    assertThat(finding.outcome()).isEqualTo(outcome);
                    assertThat(finding.reason()).contains(reason);
                });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            retry.configs: {a: {baseConfig: b}, b: {baseConfig: a}} | makes a cycle: a -> b -> a
            retry.configs: {default: {baseConfig: b}, b: {maxAttempts: 1}} | since a config with no baseConfig inherits from default
            retry: {configs.shared.maxAttempts: 1, instances.a.baseConfig: shard} | did you mean shared?
            circuitbreaker.instances.a.failureRateThreshold: 0.5 | must be a number from 1 to 100
            ratelimiter.instances.a.limitForPeriod: 0 | must be a whole number from 1
            ratelimiter.instances.a.limitRefreshPeriod: 0 | must be a duration
            timelimiter.instances.a.timeoutDuration: 1.5s | must be a duration
            retry.instances.a: {maxAttempts: 1, max-attempts: 2} | in another spelling and to another value
            """)
    void whatCannotRunIsRefusedWithItsPlace(String line, String reason) {
        assertThatThrownBy(() -> yaml("resilience4j." + line))
                .isInstanceOf(FileException.class)
                .hasMessageStartingWith("application.yml:1: resilience4j.")
                .hasMessageContaining(reason);
    }

    @Test
    void aValueThatMavenFillsInIsLeftOutAndNamed() {
        assertThat(yaml(CLEAN.replace(": 4", ": @retry.tries@")).findings())
                .filteredOn(finding -> finding.key().endsWith("maxAttempts"))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.value()).isEqualTo("@retry.tries@");
                    assertThat(finding.reason()).startsWith("Maven replaces \"@retry.tries@\"");
                });
    }

    @Test
    void placeholdersThatMultiplyAreRefused() {
        String bomb = IntStream.range(0, 40)
                .mapToObj(n -> "a%d: ${a%d}${a%d}\n".formatted(n, n + 1, n + 1))
                .collect(Collectors.joining());

        assertThatThrownBy(() -> yaml(bomb + "a40: x\nresilience4j.retry.instances.a.maxAttempts: ${a0}"))
                .hasMessageContaining("limit of 100 placeholders");
    }

    @Test
    void aProfileReplacesListsAndMergesMapsAndIsNamedWhenItIsNotActive() {
        String profiled =
                "---\nspring.config.activate.on-profile: prod & !eu\nresilience4j.retry.instances.pay.retryExceptions: [e.F]\n";

        assertThat(field(yaml(CLEAN + profiled, "prod"), "pay", "retry.retryExceptions"))
                .isEqualTo("[e.F]");
        assertThat(field(yaml(CLEAN + profiled, "prod"), "pay", "retry.maxAttempts"))
                .isEqualTo("4");
        assertThat(field(yaml(CLEAN + profiled, "prod", "eu"), "pay", "retry.retryExceptions"))
                .isEqualTo("[a.B, c.D]");
        assertThat(yaml("spring.profiles: {active: live, group.live: prod}\n" + profiled)
                        .policies())
                .hasSize(1);
        assertThat(yaml(profiled, "prd").notes())
                .anyMatch(note -> note.startsWith("There is nothing to import"))
                .anyMatch(note -> note.contains("under the profiles \"prod & !eu\""))
                .anyMatch(note -> note.startsWith("prd: no document is for this profile"));
    }

    @Test
    void aProfilesFileBeatsThePlainOneOnlyWhenItIsActive() {
        List<SourceFile> files = List.of(
                new SourceFile("conf/application-prod.yml", CLEAN.replace(": 4", ": 7")),
                new SourceFile("conf/application.yml", CLEAN));

        assertThat(field(Importer.read(files, null, List.of("prod")), "pay", "retry.maxAttempts"))
                .isEqualTo("7");
        assertThat(field(Importer.read(files, null, List.of()), "pay", "retry.maxAttempts"))
                .isEqualTo("4");
        assertThat(field(Importer.read(files.subList(0, 1), null, List.of()), "pay", "retry.maxAttempts"))
                .isEqualTo("7");
    }

    @Test
    void ofSeveralProfilesFilesWithNoPlainOneOnlyTheActiveCounts() {
        List<SourceFile> files = List.of(
                new SourceFile("application-prod.yml", CLEAN.replace(": 4", ": 7")),
                new SourceFile("application-test.yml", CLEAN));

        assertThat(field(Importer.read(files, null, List.of("prod")), "pay", "retry.maxAttempts"))
                .isEqualTo("7");
        assertThat(Importer.read(files.subList(0, 1), null, List.of("prod")).notes())
                .noneMatch(note -> note.contains("no document"));
    }

    @Test
    void aTimeoutThatWasNotRetriedStaysSo() {
        assertThat(field(yaml(CLEAN.replace("a.B", "java.lang.RuntimeException")), "pay", "retry.ignoreExceptions"))
                .isEqualTo("[dev.fusebox.CallTimeoutException]");
    }

    @Test
    void namesStayAsWrittenAndApartAndEachGetsAValidPolicyName() {
        List<String> names = List.of("a/b", "a-b", "a_b", "a.b", "defaults", "\u652f\u4ed8", "x".repeat(200));
        Imported imported = yaml(names.stream()
                .map(name -> "  " + name + ": {maxAttempts: 2}\n")
                .collect(Collectors.joining(
                        "", "resilience4j.retry.configs.default.maxAttempts: 1\nresilience4j.retry.instances:\n", "")));

        assertThat(imported.policies())
                .extracting(Policy::endpoint)
                .hasSize(8)
                .containsAll(names)
                .contains("*");
        assertThat(imported.policies())
                .extracting(Policy::name)
                .doesNotHaveDuplicates()
                .allMatch(name -> name.startsWith("shop-"));
        assertThat(imported.notes())
                .anyMatch(note -> note.startsWith("a/b, a-b, a_b: Spring takes names"))
                .anyMatch(note -> note.startsWith("a.b: Spring makes nothing"));
        assertThat(imported.notes())
                .anyMatch(note -> note.contains("idempotent"))
                .anyMatch(note -> note.contains("reaches every guard of shop"));
    }

    @Test
    void aSectionThatAnInstanceLackedIsSwitchedOffAndOneThatTheDefaultsLackedIsLeftOut() {
        Imported imported = yaml(CLEAN + "resilience4j.circuitbreaker.configs.default.slidingWindowSize: 10");

        assertThat(field(imported, "pay", "breaker.enabled")).isEqualTo("false");
        assertThat(field(imported, "*", "breaker.minimumCalls")).isEqualTo("10");
        assertThat(Imports.policy(imported, "*").retry()).isEmpty();
    }

    @Test
    void oldKeysAreHonouredUnlessANewOneStandsBesideThem() {
        Imported imported = yaml("""
                resilience4j:
                  circuitbreaker.backends.a: {ringBufferSizeInClosedState: 6, ringBufferSizeInHalfOpenState: 4, minimumNumberOfCalls: 5}
                  retry.backends.a.maxRetryAttempts: 7
                """);

        assertThat(Stream.of("breaker.windowCalls", "breaker.minimumCalls", "breaker.probes", "retry.maxAttempts")
                        .map(path -> field(imported, "a", path)))
                .containsExactly("6", "5", "4", "7");
    }

    @Test
    void aspectsInAnotherOrderChangeWhatIsTimedAndCounted() {
        Imported imported = yaml("""
                resilience4j:
                  timelimiter: {timeLimiterAspectOrder: 1, instances.a.timeoutDuration: 7s}
                  circuitbreaker: {circuitBreakerAspectOrder: 2, instances.a.slidingWindowSize: 5}
                  retry.instances.a.retryExceptions: java.util.concurrent.TimeoutException
                """);

        assertThat(field(imported, "a", "timeout.total")).isEqualTo("7s");
        assertThat(field(imported, "a", "breaker.counts")).isEqualTo("calls");
        assertThat(field(imported, "a", "retry.retryExceptions")).contains("dev.fusebox.CallTimeoutException");
    }

    @Test
    void hystrixGoHasNoInheritanceAndTakesZeroForTheDefault() {
        Imported imported = Imports.of("go.json", """
                {"default": {"timeout": 50}, "api.v1/get": {"timeout": 0, "MaxConcurrentRequests": 3, "sleep_windw": 1}, "bare": {}}
                """);

        assertThat(imported.policies()).extracting(Policy::endpoint).containsExactly("api.v1/get", "bare", "default");
        assertThat(Stream.of(
                                "timeout.perAttempt",
                                "bulkhead.maxConcurrent",
                                "breaker.openFor",
                                "breaker.windowTime",
                                "retry.enabled")
                        .map(path -> field(imported, "api.v1/get", path)))
                .containsExactly("1s", "3", "5s", "10s", "false");
        assertThat(imported.findings()).anyMatch(finding -> finding.reason().contains("did you mean sleep_window?"));
        assertThatThrownBy(() -> Imports.of("go.json", "{\"a\": {\"timeout\": \"1s\"}}"))
                .hasMessageContaining("a.timeout must be a whole number");
    }

    @Test
    void keysThatHystrixNeverSeesAreNamed() {
        Imported imported = yaml("""
                hystrix.command.default.execution.isolation.thread.timeout-in-milliseconds: 5
                hystrix.threadpool.Reports.coreSize: 3
                feign.hystrix.command.default.circuitBreaker.enabled: false
                """);

        assertThat(imported.policies()).isEmpty();
        assertThat(imported.findings())
                .extracting(Finding::reason)
                .satisfiesExactly(
                        reason -> assertThat(reason)
                                .contains("did you mean execution.isolation.thread.timeoutInMilliseconds?"),
                        reason -> assertThat(reason).contains("No command in the files is linked to this pool"),
                        reason -> assertThat(reason).startsWith("Misplaced"));
    }
}
