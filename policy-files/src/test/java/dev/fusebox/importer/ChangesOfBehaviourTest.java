package dev.fusebox.importer;

import static dev.fusebox.importer.Imports.field;
import static dev.fusebox.importer.Imports.policy;
import static dev.fusebox.importer.Imports.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.Policy;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.importer.settings.Outcome;
import dev.fusebox.internal.policy.VersionedPolicy;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An import behaves as the original did, or its report says what changed. */
class ChangesOfBehaviourTest {
    private static final String POOL_AND_LIMIT = """
            resilience4j.thread-pool-bulkhead.instances.a: {maxThreadPoolSize: 2, coreThreadPoolSize: 2, queueCapacity: 9}
            resilience4j.timelimiter.instances.a.timeoutDuration: 3s
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            maxAttempts: 2 | [408, 429, 500, 501, 502, 503, 504, 505, 506, 507, 508, 510, 511]
            retryExceptions: java.lang.RuntimeException | [408, 429, 500, 501, 502, 503, 504, 505, 506, 507, 508, 510, 511]
            retryExceptions: org.springframework.web.client.HttpServerErrorException | [500, 501, 502, 503, 504, 505, 506, 507, 508, 510, 511]
            retryExceptions: feign.FeignException$InternalServerError | [500]
            retryExceptions: jakarta.ws.rs.ServiceUnavailableException | [503]
            ignoreExceptions: feign.FeignException.FeignServerException | [408, 429]
            retryExceptions: java.io.IOException | []
            """)
    void aRetryTakesTheStatusesWhoseExceptionsItRetried(String setting, String statuses) {
        Imported imported = yaml("resilience4j.retry.instances.a." + setting);

        assertThat(policy(imported, "a").retry().orElseThrow().statuses()).hasToString(statuses);
        assertThat(imported.notes())
                .anyMatch(note -> note.contains(statuses.equals("[]") ? "no HTTP status is retried" : statuses));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            resilience4j.circuitbreaker.instances.a.slidingWindowSize: 5 | such as 404, is a success for the breaker
            resilience4j.circuitbreaker.instances.a.slidingWindowSize: 5 | Resilience4j took it for a trial
            resilience4j.circuitbreaker.instances.a.slidingWindowSize: 5 | switched off: timeout, retry, hedge, bulkhead. That masks
            resilience4j.circuitbreaker.configs.default.slidingWindowSize: 5 | take the place of those of a fleet-wide policy
            resilience4j.retry.instances.a.ignoreExceptions: a.B | also match the cause of a wrapper
            resilience4j.retry.instances.a.maxAttempts: 2 | is not retried again
            resilience4j.bulkhead.instances.a.maxConcurrentCalls: 2 | only up to its first element
            resilience4j.thread-pool-bulkhead.instances.a.maxThreadPoolSize: 50 | grew only once its queue was full
            hystrix.command.a.execution.isolation.strategy: SEMAPHORE | a: Hystrix never interrupted its calls
            hystrix.command.a.execution.isolation.thread.interruptOnTimeout: false | a: Hystrix never interrupted its calls
            hystrix.command.a.circuitBreaker.enabled: true | fallbacks at once
            hystrix.threadpool.default.maxQueueSize: 5 | runs out of time in the pool's queue
            """)
    void theReportNamesIt(String setting, String change) {
        assertThat(yaml(setting).notes()).anyMatch(note -> note.contains(change));
    }

    @Test
    void aListThatRetriedClientErrorsIsApproximated() {
        assertThat(yaml("resilience4j.retry.instances.a.retryExceptions: feign.FeignException")
                        .findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.outcome()).isEqualTo(Outcome.APPROXIMATED))
                .satisfies(finding -> assertThat(finding.reason()).contains("no 4xx is retried"));
    }

    @Test
    void aSemaphoreIsApproximatedOnlyIfATimeoutWillInterruptItsCalls() {
        String semaphore = "hystrix.command.a.execution.isolation.strategy: SEMAPHORE\n";
        Imported untimed = yaml(semaphore + "hystrix.command.a.execution.timeout.enabled: false");

        assertThat(yaml(semaphore).findings().get(0).outcome()).isEqualTo(Outcome.APPROXIMATED);
        assertThat(untimed.findings().get(0).outcome()).isEqualTo(Outcome.CARRIED_OVER);
        assertThat(untimed.notes()).noneMatch(note -> note.contains("never interrupted"));
    }

    @ParameterizedTest
    @CsvSource({
        "resilience4j.circuitbreaker.instances.a.slidingWindowSize: 5",
        "hystrix.command.a.circuitBreaker.enabled: true"
    })
    void aBreakerStillCountsAttempts(String setting) {
        assertThat(field(yaml(setting), "a", "breaker.counts")).isEqualTo("attempts");
    }

    @Test
    void aTimeLimiterStillLimitsTheWaitInAPoolsQueue() {
        Imported retried = yaml(POOL_AND_LIMIT + "resilience4j.retry.instances.a.maxAttempts: 2");

        assertThat(field(yaml(POOL_AND_LIMIT), "a", "timeout.total")).isEqualTo("3s");
        assertThat(field(retried, "a", "bulkhead.maxWait")).isEqualTo("3s");
        assertThat(policy(retried, "a").timeout().orElseThrow().total()).isEmpty();
    }

    @Test
    void theSavedSectionsThatAnImportMasksAreNamed() {
        Policy fleet = Policy.builder("fleet", "*")
                .timeout(TimeoutPolicy.builder().total(Duration.ofSeconds(9)).build())
                .breaker(BreakerPolicy.builder().build())
                .build();
        List<Policy> imported = yaml("""
                resilience4j.circuitbreaker: {configs.default.slidingWindowSize: 5, instances.pay.slidingWindowSize: 6}
                """).policies();

        assertThat(MaskedSections.notes(imported, "shop", List.of(new VersionedPolicy(fleet, 1))))
                .containsExactly(
                        "*, pay: the breaker of the saved policy fleet applies now. The imported one will take its place.",
                        "pay: the timeout of the saved policy fleet applies now. The import will switch it off.");
    }

    @Test
    void aNameThatCouldMatchNothingIsLeftOutWithItsCause() {
        assertThat(yaml("hystrix.command.pay*ments.circuitBreaker.enabled: true")
                        .findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.reason()).contains("* only at its end"));
    }
}
