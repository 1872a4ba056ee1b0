package dev.fusebox.internal.drill;

import dev.fusebox.internal.override.ActiveOverride;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.time.Environment;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The drills on one endpoint. Of several with one action, the most specific applies, and then the newest. Immutable. */
public final class DrillStage {
    private static final Comparator<ActiveOverride> WEAKEST_FIRST = Comparator.comparing(
                    ActiveOverride::scope, Scope.LEAST_SPECIFIC_FIRST)
            .thenComparingLong(ActiveOverride::createdRevision);

    private final String endpoint;
    private final @Nullable ActiveOverride delay;
    private final @Nullable ActiveOverride failure;

    private DrillStage(String endpoint, @Nullable ActiveOverride delay, @Nullable ActiveOverride failure) {
        this.endpoint = endpoint;
        this.delay = delay;
        this.failure = failure;
    }

    /** Null with no drill. */
    public static @Nullable DrillStage of(String endpoint, List<ActiveOverride> drills) {
        return drills.isEmpty()
                ? null
                : new DrillStage(
                        endpoint,
                        strongest(drills, OverrideAction.INJECT_DELAY),
                        strongest(drills, OverrideAction.INJECT_FAILURE));
    }

    /** Null if the attempt is spared. A call that may not wait, as on an event loop, is never delayed. */
    public @Nullable Injection draw(Environment environment, boolean mayWait) {
        ActiveOverride delaying = mayWait ? drawn(delay, environment) : null;
        ActiveOverride failing = drawn(failure, environment);
        return delaying == null && failing == null ? null : new Injection(endpoint, delaying, failing);
    }

    /** For an outcome that nothing ties to its injection: whether the delay would explain passing this limit. */
    public boolean explains(long limit) {
        return delay != null && Injection.explains(delay.delay().toNanos(), limit);
    }

    private static @Nullable ActiveOverride drawn(@Nullable ActiveOverride drill, Environment environment) {
        return drill != null && environment.random() * 100 < drill.percent() ? drill : null;
    }

    private static @Nullable ActiveOverride strongest(List<ActiveOverride> drills, OverrideAction action) {
        return drills.stream()
                .filter(drill -> drill.action() == action)
                .max(WEAKEST_FIRST)
                .orElse(null);
    }
}
