package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.Guard;
import dev.fusebox.Policy;
import dev.fusebox.internal.breaker.Transition;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.EndpointObserver;
import dev.fusebox.internal.override.ActiveOverride;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.time.FakeEnvironment;
import dev.fusebox.internal.traffic.Traffic;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Timeout;

/** An engine on fake time, with one guard on payments/charge. */
@Timeout(60)
abstract class EngineFixture implements EndpointObserver {
    static final String ENDPOINT = "payments/charge";
    static final Scope EXACT = new Scope(ENDPOINT, null, null);

    final FakeEnvironment time = new FakeEnvironment();
    final List<Transition> transitions = new CopyOnWriteArrayList<>();
    final Engine engine = new Engine("checkout", "checkout-1", time, this);
    final Guard guard = engine.guard(ENDPOINT);
    final List<ActiveOverride> overrides = new ArrayList<>();

    private List<VersionedPolicy> policies = List.of();
    private long version;

    @Override
    public void transitioned(Endpoint endpoint, Transition transition) {
        transitions.add(transition);
    }

    @Override
    public void changed(Endpoint endpoint) {}

    /** Pushes the next version of one policy for payments/*. */
    void push(UnaryOperator<Policy.Builder> sections) {
        policies = List.of(new VersionedPolicy(
                sections.apply(Policy.builder("payments", "payments/*")).build(), ++version));
        apply();
    }

    void breaker(UnaryOperator<BreakerPolicy.Builder> rules) {
        push(policy -> policy.breaker(rules.apply(BreakerPolicy.builder()).build()));
    }

    void apply() {
        engine.apply(policies, overrides);
    }

    /** Adds an override of the guard's endpoint, newer than any before it. */
    void override(OverrideAction action) {
        override(action, EXACT);
    }

    void override(OverrideAction action, Scope scope) {
        overrides.add(new ActiveOverride("id", action, scope, 100, overrides.size(), OptionalLong.empty()));
        apply();
    }

    void forceOpenFor(Duration ttl) {
        overrides.add(new ActiveOverride(
                "id", OverrideAction.FORCE_OPEN, EXACT, 100, 1, OptionalLong.of(time.nanos() + ttl.toNanos())));
        apply();
    }

    void succeed(int times) {
        for (int i = 0; i < times; i++) {
            guard.call(() -> "ok");
        }
    }

    void fail(int times) {
        for (int i = 0; i < times; i++) {
            assertThatThrownBy(() -> guard.call(EngineFixture::broken)).isInstanceOf(IOException.class);
        }
    }

    /** How many of so many calls get to run. */
    int admitted(int calls) {
        int ran = 0;
        for (int i = 0; i < calls; i++) {
            ran += guard.call(() -> 1, rejection -> 0);
        }
        return ran;
    }

    Traffic traffic() {
        return engine.endpoints().stream()
                .filter(endpoint -> endpoint.name().equals(ENDPOINT))
                .findFirst()
                .orElseThrow()
                .drainTraffic();
    }

    static String broken() throws IOException {
        throw new IOException("broken");
    }

    /** The future of work that a cancellation really stops. */
    static <T> CompletableFuture<T> cancellable() {
        return new CompletableFuture<>() {
            @Override
            public boolean cancel(boolean interrupt) {
                return super.cancel(interrupt);
            }
        };
    }

    static Duration seconds(long seconds) {
        return Duration.ofSeconds(seconds);
    }

    static Duration millis(long millis) {
        return Duration.ofMillis(millis);
    }

    /** A result that must be closed. */
    static final class Response implements AutoCloseable {
        final int status;
        boolean closed;

        Response(int status) {
            this.status = status;
        }

        @Override
        public void close() {
            closed = true;
        }
    }
}
