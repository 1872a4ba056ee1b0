package dev.fusebox.controlplane.tuning.advice;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.controlplane.platform.api.NumberWording;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.Numbers;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Whether a breaker's window can ever hold {@code minimumCalls}, at the rate of one instance or, with scope: fleet, of all. */
final class WindowChecks {
    private static final int FEWEST_FOR_A_VERDICT = 5;
    private static final Duration USUAL_IDLE = BreakerPolicy.builder().build().windowIdle();
    private static final List<Duration> WINDOWS = LongStream.of(10, 30, 60, 120, 300, 600, 1800, 3600)
            .mapToObj(Duration::ofSeconds)
            .toList();

    private WindowChecks() {}

    static Optional<Advice> of(CheckedBreaker subject, BreakerPolicy breaker) {
        return InstanceLoad.of(subject, breaker).flatMap(load -> of(subject, breaker, load));
    }

    static Optional<Advice> of(CheckedBreaker subject, BreakerPolicy breaker, InstanceLoad load) {
        return breaker.windowTime().isPresent() ? tooShort(subject, breaker, load) : emptied(subject, breaker, load);
    }

    private static Optional<Advice> tooShort(CheckedBreaker subject, BreakerPolicy breaker, InstanceLoad load) {
        Duration window = breaker.windowTime().orElseThrow();
        long most = load.mostWithin(window);
        if (most >= breaker.minimumCalls()) {
            return Optional.empty();
        }
        String why = pace(load) + ", so a window of " + Durations.format(window) + " holds "
                + NumberWording.number(most) + " at most. " + need(breaker);
        // Either fix leaves room for half the traffic.
        double perSecond = load.outcomesPerCall() / load.gapSeconds() / 2;
        int reachable = (int) Math.min((double) most, perSecond * (double) window.toSeconds());
        if (reachable >= FEWEST_FOR_A_VERDICT) {
            return advise(subject, "minimumCalls", reachable, why + " Lower minimumCalls to " + reachable + ".");
        }
        Optional<String> longer = WINDOWS.stream()
                .filter(one -> perSecond * (double) one.toSeconds() >= breaker.minimumCalls())
                .map(Durations::format)
                .findFirst();
        String fix =
                longer.map(time -> " Raise windowTime to " + time + ", or use").orElse(" Use");
        return advise(subject, "windowTime", longer.orElse(null), why + fix + " windowCalls in place of windowTime.");
    }

    private static Optional<Advice> emptied(CheckedBreaker subject, BreakerPolicy breaker, InstanceLoad load) {
        Duration idle = breaker.windowIdle();
        if (!load.isEmptiedBefore(breaker.minimumCalls(), idle)) {
            return Optional.empty();
        }
        boolean usualWillDo = idle.compareTo(USUAL_IDLE) < 0
                && 4 * load.gapSeconds() < (double) USUAL_IDLE.toSeconds()
                && !load.isEmptiedBefore(breaker.minimumCalls(), USUAL_IDLE);
        String longer = usualWillDo ? Durations.format(USUAL_IDLE) : Numbers.UNLIMITED;
        return advise(
                subject,
                "windowIdle",
                longer,
                pace(load) + ", and its window is emptied whenever it makes none for " + Durations.format(idle) + ". "
                        + need(breaker) + " Raise windowIdle to " + longer + ".");
    }

    static String pace(InstanceLoad load) {
        double gap = load.gapSeconds();
        return (load.pooled() ? "The fleet" : "An instance") + " makes about "
                + (gap < 1.5
                        ? NumberWording.count(Math.round(1 / gap), "call") + " a second"
                        : "one call every " + NumberWording.span(Duration.ofSeconds(Math.round(gap))));
    }

    private static String need(BreakerPolicy breaker) {
        return "The breaker never has the " + NumberWording.count(breaker.minimumCalls(), "call")
                + " that it needs to open.";
    }

    private static Optional<Advice> advise(
            CheckedBreaker subject, String field, @Nullable Object suggested, String message) {
        return Optional.of(subject.advise(
                Advice.Code.NEVER_TRIPS, Advice.Severity.WARNING, "breaker." + field, suggested, message));
    }
}
