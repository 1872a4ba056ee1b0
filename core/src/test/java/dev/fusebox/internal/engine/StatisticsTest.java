package dev.fusebox.internal.engine;

import static dev.fusebox.CircuitState.OPEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.Permit;
import dev.fusebox.RetryPolicy;
import dev.fusebox.Statistics;
import dev.fusebox.Verdict;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StatisticsTest extends EngineFixture {

    @Test
    void theyCountEachEndingAndAreNotEmptiedByAReport() throws IOException {
        push(policy -> policy.retry(RetryPolicy.builder().maxAttempts(2).build())
                .breaker(BreakerPolicy.builder()
                        .windowCalls(6)
                        .counts(BreakerPolicy.Counts.ATTEMPTS)
                        .build()));
        succeed(3);
        guard.acquire().close();
        assertThat(guard.idempotent().call(EngineFixture::broken, failure -> "fallback"))
                .isEqualTo("fallback");
        traffic();
        fail(1);
        admitted(4);

        assertThat(guard.statistics())
                .returns(ENDPOINT, Statistics::endpoint)
                .returns(OPEN, Statistics::state)
                .returns(3L, Statistics::successes)
                .returns(2L, Statistics::failures)
                .returns(1L, Statistics::ignored)
                .returns(4L, Statistics::rejections)
                .returns(4L, counted -> counted.rejections(Statistics.Rejection.OPEN))
                .returns(7L, Statistics::attempts)
                .returns(1L, Statistics::retries)
                .returns(5L, Statistics::fallbacks)
                .returns(3L, counted -> counted.failureLatency().count());
    }

    @Test
    void theyShowWhatRunsAndWhatWaits() {
        push(policy ->
                policy.bulkhead(BulkheadPolicy.builder(2).maxWait(seconds(1)).build()));
        Stream.generate(() -> guard.callAsync(CompletableFuture::new)).limit(3).forEach(pending -> {});

        assertThat(guard.statistics()).returns(2, Statistics::running).returns(1, Statistics::queued);
    }

    @Test
    void aPercentileIsWithinABucketOfTheTruth() {
        assertThat(guard.statistics().successLatency().percentile(99)).isEmpty();
        for (int took = 1; took <= 100; took++) {
            Permit permit = guard.acquire();
            time.advance(millis(took));
            permit.complete(Verdict.SUCCESS);
        }

        Statistics.Latency latency = guard.statistics().successLatency();

        assertThat(latency.total()).isEqualTo(millis(5050));
        assertThat(latency.percentile(50).orElseThrow()).isBetween(millis(49), millis(51));
        assertThat(latency.percentile(100).orElseThrow()).isBetween(millis(100), millis(125));
        assertThat(latency.buckets().values().stream().mapToLong(count -> count).sum())
                .isEqualTo(100);
        assertThatThrownBy(() -> latency.percentile(101)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void theEngineListsEveryEndpointByName() {
        engine.guard("catalog/list");

        assertThat(engine.statistics()).extracting(Statistics::endpoint).containsExactly("catalog/list", ENDPOINT);
    }
}
