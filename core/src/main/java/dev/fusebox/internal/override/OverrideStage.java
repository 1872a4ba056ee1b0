package dev.fusebox.internal.override;

import dev.fusebox.CircuitOpenException;
import dev.fusebox.CircuitState;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.time.Environment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the overrides mean for one endpoint, until the first of them ends.
 *
 * @param force the force-open or force-close that wins
 * @param rejectedPercent the share of calls that it rejects
 * @param validFor how long after {@code since} this holds
 */
public record OverrideStage(
        String endpoint,
        @Nullable ActiveOverride force,
        double rejectedPercent,
        boolean forcedClosed,
        boolean noRetries,
        List<ActiveOverride> drills,
        long since,
        long validFor) {
    /** An override of exactly the name that the endpoint is reported under reaches it too, as an operator would expect. */
    public static OverrideStage of(List<ActiveOverride> all, String endpoint, String reportedAs, long now) {
        List<ActiveOverride> forces = new ArrayList<>();
        List<ActiveOverride> drills = new ArrayList<>();
        boolean noRetries = false;
        long validFor = Long.MAX_VALUE;
        for (ActiveOverride override : all) {
            if (override.remaining(now) > 0
                    && (override.scope().matchesEndpoint(endpoint)
                            || override.scope().endpoint().equals(reportedAs))) {
                validFor = Math.min(validFor, override.remaining(now));
                switch (override.action()) {
                    case FORCE_OPEN, FORCE_CLOSE -> forces.add(override);
                    case NO_RETRIES -> noRetries = true;
                    case INJECT_FAILURE, INJECT_DELAY -> drills.add(override);
                }
            }
        }
        ActiveOverride force = forces.stream().max(ActiveOverride.WEAKEST_FIRST).orElse(null);
        return new OverrideStage(
                endpoint,
                force,
                force == null ? 0 : force.asForce().rejectedPercent(),
                force != null && force.action() == OverrideAction.FORCE_CLOSE,
                noRetries,
                List.copyOf(drills),
                now,
                validFor);
    }

    /** Whether any override matches, so that time alone may change this. */
    public boolean isActive() {
        return force != null || noRetries || !drills.isEmpty();
    }

    public boolean rejects(Environment environment) {
        return rejectedPercent > 0 && environment.random() * 100 < rejectedPercent;
    }

    public CircuitOpenException rejection() {
        return new CircuitOpenException(endpoint, "An operator has forced the circuit of " + endpoint + " open");
    }

    public Optional<String> forceId() {
        return Optional.ofNullable(force).map(ActiveOverride::id);
    }

    public boolean forcedOpen() {
        return rejectedPercent >= 100;
    }

    /** The state that is imposed on every call, which a partial force-open does not do. */
    public @Nullable CircuitState forcedState() {
        if (forcedOpen()) {
            return CircuitState.OPEN;
        }
        return forcedClosed ? CircuitState.CLOSED : null;
    }

    public boolean outdated(long now) {
        return now - since >= validFor;
    }
}
