package dev.fusebox.internal.engine;

import static dev.fusebox.CircuitState.OPEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.BulkheadFullException;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.Guard;
import dev.fusebox.Permit;
import dev.fusebox.Policy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.Statistics;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.Verdict;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.policy.VersionedPolicy;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OverflowTest extends EngineFixture {
    private static final Policy PREFIX = Policy.builder("payments", "payments/*")
            .breaker(BreakerPolicy.builder().windowCalls(1).build())
            .bulkhead(BulkheadPolicy.builder(1).build())
            .build();

    @BeforeEach
    void reachTheLimit() {
        run(PREFIX);
        IntStream.range(1, Endpoints.LIMIT).forEach(id -> engine.guard("users/" + id));
    }

    @Test
    void theLastOneWithinTheLimitIsKeptAndLaterOnesAreCountedTogether() {
        IntStream.range(0, 500).forEach(id -> engine.guard("orders/" + id).call(() -> "ok"));

        assertThat(engine.statistics())
                .hasSize(Endpoints.LIMIT + 1)
                .filteredOn(counted -> counted.successes() > 0)
                .extracting(Statistics::endpoint, Statistics::successes)
                .containsExactly(tuple("(overflow)", 500L));
    }

    @Test
    void overflowHasNoBreakerButKeepsItsOwnBulkhead() {
        Guard late = engine.guard("payments/late");
        late.acquire().complete(Verdict.FAILURE);

        try (Permit held = late.acquire()) {
            assertThatThrownBy(engine.guard("payments/late")::acquire).isInstanceOf(BulkheadFullException.class);
            assertThat(engine.guard("payments/later").call(() -> "ok")).isEqualTo("ok");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"payments/late", "payments/*", "(overflow)"})
    void anOverrideReachesAGuardThatIsAlreadyOverflow(String endpoint) {
        Guard late = engine.guard("payments/late");
        overrides.add(new ActiveOverride(
                "id", OverrideAction.FORCE_OPEN, new Scope(endpoint, null, null), 100, 1, OptionalLong.empty()));
        run(PREFIX);

        assertThatThrownBy(late::acquire).isInstanceOf(CircuitOpenException.class);
    }

    @Test
    void anExactPolicyBringsAnEndpointOutOfOverflowOrKeepsItOut() {
        Guard late = engine.guard("payments/late");
        run(PREFIX, exactly("payments/late"), exactly("payments/later"));

        for (Guard named : List.of(late, engine.guard("payments/later"))) {
            named.acquire().complete(Verdict.FAILURE);
            assertThat(named.statistics()).returns(OPEN, Statistics::state).returns(1L, Statistics::failures);
        }
    }

    @Test
    void overflowThatNobodyHoldsIsForgotten() {
        push(policy -> policy.timeout(TimeoutPolicy.builder().total(seconds(1)).build()));
        GuardView late = (GuardView) engine.guard("payments/late");
        late.call(() -> "ok");
        WeakReference<Endpoint> endpoint = new WeakReference<>(late.target());
        late = null;

        System.gc();

        assertThat(endpoint.get()).isNull();
    }

    private static Policy exactly(String endpoint) {
        return Policy.builder(endpoint.replace('/', '-'), endpoint)
                .retry(RetryPolicy.builder().build())
                .build();
    }

    private void run(Policy... all) {
        engine.apply(
                Stream.of(all).map(policy -> new VersionedPolicy(policy, 1)).toList(), overrides);
    }

    @Test
    void aRiseOfItsBulkheadLetsItsWaitersIn() {
        IntConsumer limit = most -> push(policy ->
                policy.bulkhead(BulkheadPolicy.builder(most).maxWait(seconds(9)).build()));
        limit.accept(1);
        Guard late = engine.guard("payments/late");
        late.acquire();
        CompletableFuture<String> waiting = late.callAsync(() -> CompletableFuture.completedFuture("ok"));

        limit.accept(2);
        time.runDue();

        assertThat(waiting).isCompletedWithValue("ok");
    }
}
