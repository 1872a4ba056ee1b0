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
import dev.fusebox.internal.call.GuardView;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.EndpointEviction;
import dev.fusebox.internal.endpoint.Endpoints;
import dev.fusebox.internal.endpoint.OverflowEndpoints;
import dev.fusebox.internal.override.ActiveOverride;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.traffic.Counter;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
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

    private final List<Endpoint> removed = new ArrayList<>();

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
    void anEndpointAfterThousandsOfNamesHasItsBreakerAtOnceAndItsTripIsReported() {
        useOnce(5000);

        engine.guard("payments/late").acquire().complete(Verdict.FAILURE);

        assertThatThrownBy(engine.guard("payments/late")::acquire).isInstanceOf(CircuitOpenException.class);
        time.runDue();
        assertThat(transitions).hasSize(1);
        assertThat(engine.statistics())
                .hasSize(Endpoints.LIMIT + 1)
                .filteredOn(counted -> counted.state() == OPEN)
                .extracting(Statistics::endpoint)
                .containsExactly("payments/late");
    }

    @Test
    void oneThatLastsTakesThePlaceOfOneThatWasHardlyUsedWhoseTrafficIsNotLost() {
        succeed(1);
        Endpoint evicted = ((GuardView) guard).target();

        use("payments/late", EndpointEviction.LASTING_CALLS);

        assertThat(names()).contains("payments/late").doesNotContain(ENDPOINT).hasSize(Endpoints.LIMIT + 1);
        assertThat(removed).containsExactly(evicted);
        assertThat(evicted.drainTraffic().counts()).containsEntry(Counter.SUCCESSES, 1L);
        assertThat(evicted.drainTraffic().counts()).isEmpty();
    }

    @Test
    void theGuardOfAnEvictedEndpointStaysValid() {
        use("payments/late", EndpointEviction.LASTING_CALLS);
        useOnce(5000);
        System.gc();

        fail(1);
        time.runDue();

        assertThat(engine.guard(ENDPOINT)).isSameAs(guard).returns(OPEN, Guard::state);
        assertThat(names()).contains(ENDPOINT);
    }

    @Test
    void thoseInUseOrOpenKeepTheirPlacesUntilTheyAreIdleAndClosed() {
        fail(1);
        names().stream()
                .filter(name -> name.startsWith("users/"))
                .forEach(name -> use(name, EndpointEviction.LASTING_CALLS));

        use("payments/late", 10);
        assertThat(removed).isEmpty();

        time.advance(Duration.ofNanos(EndpointEviction.IDLE));
        use("users/1", 1);
        use("payments/late", 1);
        assertThat(removed).extracting(Endpoint::name).containsExactly("users/2");
    }

    @Test
    void aTripGetsAPlaceEvenIfNoneIsIdle() {
        names().forEach(name -> use(name, EndpointEviction.LASTING_CALLS));

        engine.guard("payments/late").acquire().complete(Verdict.FAILURE);
        time.runDue();

        assertThat(names()).contains("payments/late").hasSize(Endpoints.LIMIT + 1);
    }

    @Test
    void overflowKeepsItsOwnBulkhead() {
        Guard late = engine.guard("payments/late");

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
        useOnce(OverflowEndpoints.RECENT);

        System.gc();

        assertThat(endpoint.get()).isNull();
    }

    @Override
    public void removed(Endpoint endpoint) {
        removed.add(endpoint);
    }

    private List<String> names() {
        return engine.endpoints().stream().map(Endpoint::name).toList();
    }

    private void useOnce(int names) {
        IntStream.range(0, names).forEach(id -> use("payments/" + id, 1));
    }

    private void use(String name, int calls) {
        IntStream.range(0, calls).forEach(call -> engine.guard(name).call(() -> "ok"));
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
