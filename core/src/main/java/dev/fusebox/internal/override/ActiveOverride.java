package dev.fusebox.internal.override;

import dev.fusebox.internal.policy.ForceOverride;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.policy.Scope;
import java.time.Duration;
import java.util.Comparator;
import java.util.OptionalLong;

/** An override as an agent holds it. The expiry is on the engine's monotonic clock, and absent if there is none. */
public record ActiveOverride(
        String id,
        OverrideAction action,
        Scope scope,
        double percent,
        long createdRevision,
        OptionalLong expiry,
        Duration delay) {
    /** For any action but inject-delay. */
    public ActiveOverride(
            String id, OverrideAction action, Scope scope, double percent, long createdRevision, OptionalLong expiry) {
        this(id, action, scope, percent, createdRevision, expiry, Duration.ZERO);
    }

    /** For force overrides only. */
    static final Comparator<ActiveOverride> WEAKEST_FIRST =
            Comparator.comparing(ActiveOverride::asForce, ForceOverride.WEAKEST_FIRST);

    public long remaining(long now) {
        return expiry.isPresent() ? expiry.getAsLong() - now : Long.MAX_VALUE;
    }

    ForceOverride asForce() {
        return new ForceOverride(id, action, percent, scope, createdRevision);
    }
}
