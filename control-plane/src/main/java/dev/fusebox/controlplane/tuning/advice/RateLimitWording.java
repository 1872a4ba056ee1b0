package dev.fusebox.controlplane.tuning.advice;

import dev.fusebox.DecisionScope;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.controlplane.platform.api.NumberWording;
import dev.fusebox.internal.format.Durations;
import java.time.Duration;
import java.util.Map;

/** A rate limit in the sentences that the API gives. */
public final class RateLimitWording {
    private static final Map<Duration, String> SPANS = Map.of(
            Duration.ofSeconds(1), "a second", Duration.ofMinutes(1), "a minute", Duration.ofHours(1), "an hour");

    private RateLimitWording() {}

    /** Such as "100 calls a second for the fleet". */
    public static String of(RateLimitPolicy limit) {
        return NumberWording.count(limit.calls(), "call") + " " + span(limit.per())
                + (limit.scope() == DecisionScope.FLEET ? " for the fleet" : " for each instance");
    }

    /** Such as "a second" or "every 10s". */
    public static String span(Duration per) {
        return SPANS.getOrDefault(per, "every " + Durations.format(per));
    }
}
