package dev.fusebox.importer.hystrix;

import dev.fusebox.importer.settings.Draft;
import dev.fusebox.importer.settings.DraftSection;
import dev.fusebox.importer.settings.SourcedValue;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.policy.BreakerFields;
import dev.fusebox.internal.policy.BulkheadFields;
import dev.fusebox.internal.policy.PolicyFields;
import java.time.Duration;

/** What Hystrix and hystrix-go have in common: a breaker on a time window, with one trial, that counts rejections. */
final class Command {
    private Command() {}

    static DraftSection breaker(
            Draft draft,
            SourcedValue<Integer> errorPercent,
            SourcedValue<Integer> volume,
            SourcedValue<Integer> sleepMillis,
            SourcedValue<Integer> windowMillis) {
        DraftSection breaker = draft.section(PolicyFields.BREAKER);
        breaker.number(BreakerFields.FAILURE_RATE_PERCENT, errorPercent);
        breaker.number(BreakerFields.MINIMUM_CALLS, volume);
        Duration window = Duration.ofSeconds(Math.round(windowMillis.value() / 1000.0));
        breaker.duration(
                BreakerFields.WINDOW_TIME, windowMillis.as(window), Duration.ofSeconds(1), Duration.ofHours(1));
        if (window.toMillis() != windowMillis.value()) {
            windowMillis.approximate("breaker.windowTime is in whole seconds.");
        }
        Duration sleep = breaker.duration(BreakerFields.OPEN_FOR, millis(sleepMillis));
        breaker.fixed(BreakerFields.OPEN_FOR_MAX, Durations.format(sleep))
                .fixed(BreakerFields.OPEN_FOR_JITTER_PERCENT, 0)
                .fixed(BreakerFields.PROBES, 1)
                .fixed(BreakerFields.RAMP_UP, "0s")
                .fixed(BreakerFields.COUNTS, "attempts")
                .fixed(BreakerFields.COUNT_BULKHEAD_REJECTIONS, true)
                .fixed(BreakerFields.OBSERVE_ONLY, errorPercent.value() > 100);
        if (errorPercent.value() > 100) {
            errorPercent.approximate("It could never open, so the breaker only observes.");
        }
        return breaker;
    }

    /** A call in a queue waits for as long as its timeout lets it. */
    static void bulkhead(Draft draft, SourcedValue<Integer> concurrent, SourcedValue<Integer> queue) {
        DraftSection bulkhead = draft.section(PolicyFields.BULKHEAD);
        bulkhead.number(BulkheadFields.MAX_CONCURRENT, concurrent);
        bulkhead.number(BulkheadFields.MAX_QUEUE, queue);
        bulkhead.fixed(BulkheadFields.MAX_WAIT, Durations.format(queue.value() > 0 ? Durations.LONGEST : Duration.ZERO))
                .fixed(BulkheadFields.SHARED, false);
    }

    static SourcedValue<Duration> millis(SourcedValue<Integer> number) {
        return number.as(Duration.ofMillis(number.value()));
    }
}
