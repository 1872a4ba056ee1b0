package dev.fusebox.resilience4j;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.Fusebox;
import dev.fusebox.Policy;
import dev.fusebox.RetryPolicy;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The same configurations and outcomes go through stock Resilience4j and through the stand-ins. */
class NothingPushedTest {
    /** More with -Dseeds=1000. */
    static LongStream seeds() {
        return LongStream.range(0, Integer.getInteger("seeds", 40));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void resultsExceptionsStatesEventsAndMetersAreTheSame(long seed) throws Exception {
        Policy forEverything = Policy.builder("all", "*")
                .breaker(BreakerPolicy.builder().windowCalls(1).build())
                .retry(RetryPolicy.builder().maxAttempts(9).build())
                .build();
        try (Fusebox fusebox = Fusebox.builder("shop")
                        .policySource(controls -> controls.setPolicies(List.of(forEverything)))
                        .build();
                Service stock = new Service(seed, null);
                Service joined = new Service(seed, FuseboxRegistries.of(fusebox))) {
            assertThat(joined.breaker).isInstanceOf(StandIn.class);
            for (long step : new Random(seed).longs(120).toArray()) {
                assertThat(joined.step(step)).isEqualTo(stock.step(step));
                assertThat(joined.events).containsExactlyInAnyOrderElementsOf(stock.events);
                assertThat(joined.readings()).isEqualTo(stock.readings());
                assertTheAgentShows(
                        stock.breaker.getState(), fusebox.guard(Service.NAME).state());
                joined.events.clear();
                stock.events.clear();
            }
            assertThat(fusebox.guard(Service.NAME).statistics().attempts()).isPositive();
        }
    }

    /** The agent's breaker is half-open as soon as its cool-down is over, and the stock one only at the next call. */
    private static void assertTheAgentShows(CircuitBreaker.State stock, CircuitState agent) {
        switch (stock) {
            case CLOSED, DISABLED, METRICS_ONLY -> assertThat(agent).isEqualTo(CircuitState.CLOSED);
            case OPEN -> assertThat(agent).isNotEqualTo(CircuitState.CLOSED);
            case FORCED_OPEN -> assertThat(agent).isEqualTo(CircuitState.OPEN);
            case HALF_OPEN -> assertThat(agent).isEqualTo(CircuitState.HALF_OPEN);
        }
    }
}
