package dev.fusebox.proof;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.CircuitState;
import dev.fusebox.Guard;
import dev.fusebox.Permit;
import dev.fusebox.Policy;
import dev.fusebox.Verdict;
import dev.fusebox.internal.breaker.Transition;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.EndpointObserver;
import dev.fusebox.internal.engine.Engine;
import dev.fusebox.internal.override.ActiveOverride;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.policy.VersionedPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** One endpoint of a real engine, on fake time. */
final class RealCircuit implements Circuit.Operated, EndpointObserver {
    private static final Scope EXACT = new Scope("payments/charge", null, null);
    private static final Scope PREFIX = new Scope("payments/*", null, null);

    final List<Change> changes = new ArrayList<>();
    final LoadedDice environment = new LoadedDice();
    final Engine engine = new Engine("checkout", "checkout-1", environment, this);
    final Guard guard = engine.guard(EXACT.endpoint());

    private final List<Permit> permits = new ArrayList<>();
    private final List<ActiveOverride> overrides = new ArrayList<>();
    private List<VersionedPolicy> policies = List.of();
    private long version;
    private long revision;

    @Override
    public boolean acquire() {
        try {
            permits.add(guard.acquire());
            return true;
        } catch (CircuitOpenException rejection) {
            return false;
        }
    }

    @Override
    public void complete(int index, Verdict verdict) {
        if (!permits.isEmpty()) {
            permits.remove(Math.floorMod(index, permits.size())).complete(verdict);
        }
    }

    @Override
    public boolean call(Exception thrown) {
        try {
            return guard.call(() -> {
                if (thrown != null) {
                    throw thrown;
                }
                return true;
            });
        } catch (CircuitOpenException rejection) {
            return false;
        } catch (Exception caught) {
            if (!caught.equals(thrown)) {
                throw new AssertionError("The caller did not get its own exception", caught);
            }
            return true;
        }
    }

    @Override
    public void advance(Duration duration) {
        environment.time.advance(duration);
    }

    @Override
    public void reset() {
        engine.reset(EXACT);
    }

    @Override
    public CircuitState state() {
        return guard.state();
    }

    @Override
    public void edit(BreakerPolicy breaker) {
        push(Policy.builder("payments", PREFIX.endpoint()).breaker(breaker));
    }

    void push(Policy.Builder policy) {
        policies = List.of(new VersionedPolicy(policy.build(), ++version));
        engine.apply(policies, overrides);
    }

    @Override
    public void start(Force force) {
        OptionalLong expiry = force.ttl().equals(Policy.UNLIMITED)
                ? OptionalLong.empty()
                : OptionalLong.of(environment.nanos() + force.ttl().toNanos());
        revision++;
        overrides.add(new ActiveOverride(
                "override-" + revision,
                force.action(),
                force.exact() ? EXACT : PREFIX,
                force.percent(),
                revision,
                expiry));
        engine.apply(policies, overrides);
    }

    @Override
    public void release(int index) {
        overrides.removeIf(override -> override.expiry().orElse(Long.MAX_VALUE) <= environment.nanos());
        if (!overrides.isEmpty()) {
            overrides.remove(index % overrides.size());
            engine.apply(policies, overrides);
        }
    }

    @Override
    public void roll(double value) {
        environment.roll = value;
    }

    @Override
    public void transitioned(Endpoint endpoint, Transition transition) {
        changes.add(Change.of(transition));
    }

    @Override
    public void changed(Endpoint endpoint) {}
}
