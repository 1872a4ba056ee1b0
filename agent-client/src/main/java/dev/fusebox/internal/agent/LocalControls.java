package dev.fusebox.internal.agent;

import dev.fusebox.Policy;
import dev.fusebox.PolicyOrigin;
import dev.fusebox.Registration;
import dev.fusebox.internal.engine.Engine;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.ScopeNames;
import dev.fusebox.internal.override.ActiveOverride;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.policy.OverrideFields;
import dev.fusebox.internal.policy.PolicyEntry;
import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.snapshot.InitialPolicies;
import dev.fusebox.spi.PolicySource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs an engine that has no control plane. The defaults file applies while no {@link PolicySource} gives any policy. */
final class LocalControls implements PolicySource.Controls {
    private final Engine engine;
    private final InitialPolicies initial;
    private final List<ActiveOverride> overrides = new ArrayList<>();
    private Map<String, VersionedPolicy> policies = Map.of();
    private long overridesMade;

    LocalControls(Engine engine, InitialPolicies initial) {
        this.engine = engine;
        this.initial = initial;
        engine.apply(initial.all(), List.of());
    }

    synchronized PolicyOrigin origin() {
        return policies.isEmpty() ? initial.origin() : PolicyOrigin.CODE;
    }

    @Override
    public synchronized void setPolicies(List<Policy> given) {
        PolicySet.checkDistinct(given);
        policies = given.stream().collect(Collectors.toMap(Policy::name, this::versioned));
        List<? extends PolicyEntry> running = policies.isEmpty()
                ? initial.all()
                : Stream.concat(initial.fromCode().stream(), policies.values().stream())
                        .toList();
        engine.apply(running, overrides);
    }

    @Override
    public Registration forceOpen(String endpoint) {
        return start(OverrideAction.FORCE_OPEN, endpoint);
    }

    @Override
    public Registration forceClose(String endpoint) {
        return start(OverrideAction.FORCE_CLOSE, endpoint);
    }

    @Override
    public Registration noRetries(String endpoint) {
        return start(OverrideAction.NO_RETRIES, endpoint);
    }

    @Override
    public Registration injectFailure(String endpoint, double percent) {
        return start(OverrideAction.INJECT_FAILURE, endpoint, percent, Duration.ZERO);
    }

    @Override
    public Registration injectDelay(String endpoint, Duration delay, double percent) {
        Duration checked = OverrideFields.DELAY.type().read(OverrideFields.DELAY.name(), Durations.format(delay));
        return start(OverrideAction.INJECT_DELAY, endpoint, percent, checked);
    }

    @Override
    public void reset(String endpoint) {
        engine.reset(scope(endpoint));
    }

    private VersionedPolicy versioned(Policy policy) {
        VersionedPolicy old = policies.get(policy.name());
        if (old == null) {
            return new VersionedPolicy(policy, 1);
        }
        return old.policy().equals(policy) ? old : new VersionedPolicy(policy, old.version() + 1);
    }

    private Registration start(OverrideAction action, String endpoint) {
        return start(action, endpoint, 100, Duration.ZERO);
    }

    private synchronized Registration start(OverrideAction action, String endpoint, double percent, Duration delay) {
        double share = OverrideFields.PERCENT.type().read(OverrideFields.PERCENT.name(), percent);
        overridesMade++;
        ActiveOverride override = new ActiveOverride(
                Long.toString(overridesMade),
                action,
                scope(endpoint),
                share,
                overridesMade,
                OptionalLong.empty(),
                delay);
        overrides.add(override);
        engine.applyOverrides(overrides);
        return () -> end(override);
    }

    private synchronized void end(ActiveOverride override) {
        overrides.remove(override);
        engine.applyOverrides(overrides);
    }

    private static Scope scope(String endpoint) {
        return new Scope(
                ScopeNames.ENDPOINT.read("endpoint", Objects.requireNonNull(endpoint, "endpoint")), null, null);
    }
}
