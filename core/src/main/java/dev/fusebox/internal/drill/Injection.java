package dev.fusebox.internal.drill;

import dev.fusebox.InjectedFailureException;
import dev.fusebox.internal.override.ActiveOverride;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What drills do to one attempt: it waits, or fails, or both. Each of the two is the drill that ordered it. */
public record Injection(
        String endpoint,
        @Nullable ActiveOverride delay,
        @Nullable ActiveOverride failure) {
    /** How often a delayed attempt looks whether its drill has been ended. */
    private static final long LOOK_EVERY = Duration.ofMillis(100).toNanos();

    /** A timeout or a slow call is a drill's doing if the delay is at least half of the limit. A small one must not excuse a real hang. */
    public static boolean explains(long delayNanos, long limit) {
        return delayNanos > 0 && delayNanos >= limit / 2;
    }

    /** How much longer to wait before looking again, given the drills that are on now. Nothing or less once the delay is over. */
    public long nextStep(List<ActiveOverride> drills, long started, long now) {
        boolean on = delay != null
                && drills.stream().anyMatch(active -> active.id().equals(delay.id()) && active.remaining(now) > 0);
        return on ? Math.min(LOOK_EVERY, delayNanos() - (now - started)) : 0;
    }

    public long delayNanos() {
        return delay == null ? 0 : delay.delay().toNanos();
    }

    public InjectedFailureException exception() {
        return new InjectedFailureException(endpoint, "An operator's drill has failed this call to " + endpoint);
    }

    public List<String> drillIds() {
        return Stream.of(delay, failure)
                .filter(Objects::nonNull)
                .map(ActiveOverride::id)
                .toList();
    }
}
