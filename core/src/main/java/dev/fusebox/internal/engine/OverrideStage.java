package dev.fusebox.internal.engine;

import dev.fusebox.CircuitState;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.time.Environment;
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
record OverrideStage(
        @Nullable ActiveOverride force,
        double rejectedPercent,
        boolean forcedClosed,
        boolean noRetries,
        long since,
        long validFor) {

    /** An override of exactly the name that overflow is reported under reaches all of it, as an operator would expect. */
    static OverrideStage resolve(List<ActiveOverride> all, String endpoint, boolean overflow, long now) {
        List<ActiveOverride> matching = all.stream()
                .filter(override -> override.remaining(now) > 0)
                .filter(override -> override.scope().matchesEndpoint(endpoint)
                        || (overflow && override.scope().endpoint().equals(Endpoints.OVERFLOW)))
                .toList();
        ActiveOverride force = matching.stream()
                .filter(override -> override.action() != OverrideAction.NO_RETRIES)
                .max(ActiveOverride.WEAKEST_FIRST)
                .orElse(null);
        return new OverrideStage(
                force,
                force != null && force.action() == OverrideAction.FORCE_OPEN ? force.percent() : 0,
                force != null && force.action() == OverrideAction.FORCE_CLOSE,
                matching.stream().anyMatch(override -> override.action() == OverrideAction.NO_RETRIES),
                now,
                matching.stream()
                        .mapToLong(override -> override.remaining(now))
                        .min()
                        .orElse(Long.MAX_VALUE));
    }

    boolean rejects(Environment environment) {
        return rejectedPercent > 0 && environment.random() * 100 < rejectedPercent;
    }

    Optional<String> forceId() {
        return Optional.ofNullable(force).map(ActiveOverride::id);
    }

    boolean forcedOpen() {
        return rejectedPercent >= 100;
    }

    /** The state that is imposed on every call, which a partial force-open does not do. */
    @Nullable
    CircuitState forcedState() {
        if (forcedOpen()) {
            return CircuitState.OPEN;
        }
        return forcedClosed ? CircuitState.CLOSED : null;
    }

    boolean outdated(long now) {
        return now - since >= validFor;
    }
}
