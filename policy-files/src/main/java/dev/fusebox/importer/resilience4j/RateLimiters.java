package dev.fusebox.importer.resilience4j;

import dev.fusebox.importer.settings.Draft;
import dev.fusebox.importer.settings.DraftSection;
import dev.fusebox.importer.settings.SourcedValue;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.RateLimitFields;
import dev.fusebox.internal.policy.SectionFields;
import java.math.BigInteger;
import java.time.Duration;

/** The {@code rateLimit} section of an instance. */
final class RateLimiters {
    private RateLimiters() {}

    static void write(Instance instance) {
        Block values = instance.values(Resilience4jModule.RATE_LIMITER);
        DraftSection section = instance.draft().section(PolicyFields.RATE_LIMIT);
        rate(instance, section, values.get(Keys.LIMIT), values.get(Keys.PERIOD));
        Duration wait = section.duration(
                RateLimitFields.MAX_WAIT, values.get(Keys.TURN_WAIT), Duration.ZERO, Durations.LONGEST);
        section.fixed(RateLimitFields.SCOPE, "instance").fixed(RateLimitFields.SHARED, false);
        if (!wait.isZero()) {
            instance.note(
                    "a call whose turn is later than rateLimit.maxWait is rejected at once. Resilience4j made it wait that long first.");
        }
        if (instance.has(Resilience4jModule.RETRY)
                && instance.nesting().isOutside(Resilience4jModule.RATE_LIMITER, Resilience4jModule.RETRY)) {
            instance.note("the rate limiter was outside the retry, and counted calls. Now each attempt takes a turn.");
        }
        if (instance.draft().endpoint().equals(Draft.EVERYTHING)) {
            instance.note(
                    "the default rate limiter now limits every endpoint that has no limit of its own, also one that had no @RateLimiter.");
        }
        instance.notes()
                .add(
                        "A rate limit is for each instance, as it was. For one limit across all instances, set rateLimit.scope to fleet.");
    }

    /** Keeps the imported default from an instance that had no rate limiter. */
    static void switchOff(Instance instance) {
        instance.draft().section(PolicyFields.RATE_LIMIT).fixed(SectionFields.ENABLED, false);
    }

    private static void rate(
            Instance instance, DraftSection section, SourcedValue<Integer> limit, SourcedValue<Duration> period) {
        Duration per = section.duration(RateLimitFields.PER, period, Duration.ofMillis(1), Duration.ofHours(1));
        BigInteger sameRate = BigInteger.valueOf(limit.value())
                .multiply(BigInteger.valueOf(per.toNanos()))
                .divide(BigInteger.valueOf(period.value().toNanos()));
        long calls = (long) section.number(RateLimitFields.CALLS, limit.as(sameRate.max(BigInteger.ONE)));
        if (per.equals(period.value())) {
            period.approximate(
                    "Became rateLimit.per, a sliding span. Resilience4j had fixed cycles, and let up to twice the limit through around the end of one.");
            return;
        }
        String scaled = calls + " in " + Durations.format(per);
        limit.approximate("Became rateLimit.calls, scaled with the period to " + scaled + ".");
        if (!period.isSet()) {
            instance.note(
                    "a silent trap: with no limitRefreshPeriod, the period is 500 ns, so the rate limiter limits next to nothing. That is kept; set rateLimit.calls and rateLimit.per.");
        } else if (sameRate.signum() == 0) {
            instance.note("the rate limiter allowed less than one call an hour, which is the least that a policy can."
                    + " The imported limit lets more through.");
        } else if (per.compareTo(period.value()) < 0) {
            instance.note("the rate limiter's period was over an hour, so its calls are spread over the hours."
                    + " The quota still holds, but it can no longer be used all at once.");
        }
    }
}
