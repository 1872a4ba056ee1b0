package dev.fusebox.importer.resilience4j;

import dev.fusebox.importer.settings.DraftSection;
import dev.fusebox.importer.settings.SharedNotes;
import dev.fusebox.importer.settings.SourcedValue;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.Numbers;
import dev.fusebox.internal.policy.BreakerFields;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.SectionFields;
import java.time.Duration;
import java.util.List;

/** The {@code breaker} section of an instance. */
final class Breakers {
    private static final String[] FULL = {
        "io.github.resilience4j.bulkhead.BulkheadFullException", "java.lang.RuntimeException"
    };

    private static final String[] NOT_PERMITTED = {
        "io.github.resilience4j.ratelimiter.RequestNotPermitted", "java.lang.RuntimeException"
    };

    private final Instance instance;
    private final Block values;
    private final DraftSection breaker;

    private Breakers(Instance instance) {
        this.instance = instance;
        values = instance.values(Resilience4jModule.BREAKER);
        breaker = instance.draft().section(PolicyFields.BREAKER);
    }

    static void write(Instance instance) {
        Breakers breakers = new Breakers(instance);
        breakers.window();
        breakers.coolDown();
        breakers.trials();
        breakers.counting();
        breakers.state();
    }

    private void window() {
        breaker.number(BreakerFields.FAILURE_RATE_PERCENT, values.get(Keys.FAILURE_RATE));
        breaker.duration(BreakerFields.SLOW_AFTER, values.get(Keys.SLOW_AFTER));
        breaker.number(BreakerFields.SLOW_RATE_PERCENT, values.get(Keys.SLOW_RATE));
        SourcedValue<Integer> size = values.get(Keys.WINDOW_SIZE);
        SourcedValue<Integer> minimum = values.get(Keys.MINIMUM_CALLS);
        values.get(Keys.WINDOW_TYPE).carry("It chose the kind of window.");
        if (values.get(Keys.WINDOW_TYPE).value().equals("TIME_BASED")) {
            breaker.duration(
                    BreakerFields.WINDOW_TIME,
                    size.as(Duration.ofSeconds(size.value())),
                    Duration.ofSeconds(1),
                    Duration.ofHours(1));
            breaker.number(BreakerFields.MINIMUM_CALLS, minimum);
            if (!minimum.isSet()) {
                instance.note(
                        "a silent trap: with a time window and no minimumNumberOfCalls, it needs 100 calls within the window before it can open.");
            }
            return;
        }
        int calls = (int) breaker.number(BreakerFields.WINDOW_CALLS, size);
        breaker.fixed(BreakerFields.WINDOW_IDLE, Numbers.UNLIMITED);
        breaker.number(BreakerFields.MINIMUM_CALLS, minimum.as(Math.min(minimum.value(), calls)));
        if (minimum.value() > calls) {
            instance.note(
                    "the minimum of calls is above the window's size, so the size counts, as it did in Resilience4j.");
        }
    }

    private void coolDown() {
        WaitFunction waits = instance.waits(Resilience4jModule.BREAKER);
        Duration first = breaker.duration(BreakerFields.OPEN_FOR, waits.start());
        double growth = breaker.number(BreakerFields.OPEN_FOR_MULTIPLIER, waits.growth());
        if (waits.isCapped()) {
            breaker.duration(BreakerFields.OPEN_FOR_MAX, waits.cap());
        } else {
            breaker.fixed(BreakerFields.OPEN_FOR_MAX, growth == 1 ? Durations.format(first) : Numbers.UNLIMITED);
        }
        breaker.number(BreakerFields.OPEN_FOR_JITTER_PERCENT, waits.jitterPercent());
        breaker.fixed(BreakerFields.RAMP_UP, "0s");
        waits.carrySwitches();
        values.get(Keys.AUTOMATIC)
                .carry(
                        "Either way, the first call after the wait is a trial. Fusebox shows half-open as soon as the wait is over.");
    }

    private void trials() {
        SourcedValue<Integer> permitted = values.get(Keys.PERMITTED);
        int deciding =
                Math.min(permitted.value(), values.get(Keys.MINIMUM_CALLS).value());
        breaker.number(BreakerFields.PROBES, permitted.as(deciding));
        if (deciding < permitted.value()) {
            String trap =
                    "Resilience4j admits all the permitted trials but decides after minimumNumberOfCalls of them, so breaker.probes is that number.";
            permitted.approximate(trap);
            instance.note(trap);
        }
        instance.note(
                "a call from before the trip that ends while the breaker is half-open counts as nothing. Resilience4j took it for a trial.");
        SourcedValue<Duration> limit = values.get(Keys.HALF_OPEN_WAIT);
        if (limit.value().toMillis() == 0) {
            breaker.put(BreakerFields.PROBE_TIMEOUT, limit.as(Numbers.UNLIMITED));
        } else {
            breaker.duration(BreakerFields.PROBE_TIMEOUT, limit);
            limit.approximate(
                    "Became breaker.probeTimeout, which fails a trial that hangs, but does not reopen a breaker that is only waiting for traffic.");
        }
        SourcedValue<String> after = values.get(Keys.AFTER_HALF_OPEN);
        if (after.value().equals("OPEN")) {
            after.carry("A trial that hangs fails.");
        } else {
            after.leaveOut("Fusebox lacks it: a trial that hangs fails, and never closes the breaker.");
        }
    }

    private void counting() {
        SourcedValue<List<String>> recorded = values.get(Keys.RECORDED);
        SourcedValue<List<String>> ignored = values.get(Keys.IGNORED);
        Nesting nesting = instance.nesting();
        boolean seesRejections =
                nesting.isOutside(Resilience4jModule.BREAKER, Resilience4jModule.BULKHEAD) && counts(FULL);
        breaker.fixed(
                        BreakerFields.COUNTS,
                        nesting.isOutside(Resilience4jModule.BREAKER, Resilience4jModule.RETRY) ? "calls" : "attempts")
                .fixed(BreakerFields.COUNT_BULKHEAD_REJECTIONS, seesRejections)
                .put(BreakerFields.RECORD_EXCEPTIONS, recorded)
                .put(BreakerFields.IGNORE_EXCEPTIONS, ignored);
        if (seesRejections && (instance.has(Resilience4jModule.BULKHEAD) || instance.has(Resilience4jModule.POOL))) {
            instance.note(
                    "a silent trap: a full bulkhead counts against the breaker. That is kept, as breaker.countBulkheadRejections.");
        }
        if (instance.has(Resilience4jModule.RATE_LIMITER)
                && nesting.isOutside(Resilience4jModule.BREAKER, Resilience4jModule.RATE_LIMITER)
                && counts(NOT_PERMITTED)) {
            instance.note(
                    "a rejection by the rate limiter counted as a failure for the breaker. In Fusebox it counts as nothing.");
        }
        instance.notes().add(SharedNotes.STATUSES);
        if (!recorded.value().isEmpty()) {
            instance.note(
                    "a silent trap: an exception that is not in recordExceptions counts as a success. That is kept.");
        }
        if (!ignored.value().isEmpty()) {
            ignored.approximate(
                    "Became breaker.ignoreExceptions. These count as nothing, as before, but in Fusebox they also get no retry and no fallback.");
        }
        if (instance.has(Resilience4jModule.TIME_LIMITER) && !counts(Instance.TIMEOUT_EXCEPTION)) {
            instance.note(
                    "its lists of exceptions kept the time limiter's timeouts from counting as failures. In Fusebox a timeout always does.");
        }
    }

    private boolean counts(String... classes) {
        List<String> recorded = values.get(Keys.RECORDED).value();
        return (recorded.isEmpty() || Instance.covers(recorded, classes))
                && !Instance.covers(values.get(Keys.IGNORED).value(), classes);
    }

    private void state() {
        SourcedValue<String> state = values.get(Keys.INITIAL_STATE);
        breaker.fixed(BreakerFields.OBSERVE_ONLY, false);
        switch (state.value()) {
            case "CLOSED" -> state.carry("A breaker starts closed.");
            case "METRICS_ONLY" -> breaker.put(BreakerFields.OBSERVE_ONLY, state.as(true));
            case "DISABLED" -> breaker.put(SectionFields.ENABLED, state.as(false));
            case "FORCED_OPEN" ->
                state.leaveOut(
                        "In Fusebox that is an override. Until you run fusebox force-open with --ttl unlimited, calls go through.");
            default -> state.leaveOut("Fusebox lacks it: a breaker starts closed.");
        }
    }
}
