package dev.fusebox.controlplane.tuning.advice;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CallTimeoutException;
import dev.fusebox.DecisionScope;
import dev.fusebox.controlplane.platform.api.NumberWording;
import dev.fusebox.controlplane.reporting.traffic.CallSlice;
import dev.fusebox.controlplane.reporting.traffic.FailureRun;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Whether a breaker's exception lists keep the failures from it. A list also matches subclasses, which only the service
 * knows. So this goes by what the live breaker did, and says nothing of a draft that changes the list.
 */
final class ExceptionListChecks {
    private static final int FEWEST_IGNORED = 5;
    private static final double NEARLY_ALL = 0.9;
    private static final int CLASSES_NAMED = 3;

    private ExceptionListChecks() {}

    static Stream<Advice> of(CheckedBreaker whole, BreakerPolicy draft) {
        CheckedBreaker subject = whole.sinceLastEdit();
        return subject.liveBreaker().stream()
                .flatMap(live -> Stream.of(
                        isKept(live.recordExceptions(), draft.recordExceptions())
                                ? unrecorded(subject, live)
                                : Optional.<Advice>empty(),
                        isKept(live.ignoreExceptions(), draft.ignoreExceptions())
                                ? ignored(subject, live)
                                : Optional.<Advice>empty()))
                .flatMap(Optional::stream);
    }

    private static boolean isKept(List<String> live, List<String> draft) {
        return !live.isEmpty() && live.equals(draft);
    }

    private static Optional<Advice> unrecorded(CheckedBreaker subject, BreakerPolicy breaker) {
        Optional<FailureRun> outage =
                subject.failuresThatShouldOpen(breaker).filter(run -> hasFilledAWindow(subject, breaker, run));
        if (outage.isEmpty()) {
            return Optional.empty();
        }
        FailureRun run = outage.get();
        List<String> unlisted = CallSlice.commonestExceptions(run.slices()).stream()
                .filter(name -> !breaker.recordExceptions().contains(name))
                // The policy's own timeouts always count.
                .filter(name -> !name.equals(CallTimeoutException.class.getName()))
                .limit(CLASSES_NAMED)
                .toList();
        if (unlisted.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                subject.advise(
                        Advice.Code.NEVER_TRIPS,
                        Advice.Severity.WARNING,
                        "breaker.recordExceptions",
                        Stream.concat(breaker.recordExceptions().stream(), unlisted.stream())
                                .toList(),
                        NumberWording.number(CallSlice.sum(run.slices(), CallSlice::failures)) + " of its last "
                                + NumberWording.count(run.calls(), "call") + " failed, with "
                                + String.join(", ", unlisted)
                                + ". recordExceptions has only " + some(breaker.recordExceptions())
                                + ", and the breaker takes other exceptions for successes. Add these to that list, or empty it."));
    }

    /** Whether some instance's window, or the fleet's, has held only calls of this run, and enough of them. */
    private static boolean hasFilledAWindow(CheckedBreaker subject, BreakerPolicy breaker, FailureRun run) {
        long ran = CallSlice.sum(run.slices(), slice -> slice.successes() + slice.failures());
        int windowsFilling = breaker.scope() == DecisionScope.FLEET
                ? 1
                : subject.circuit().instances().total();
        double each = (double) ran / Math.max(1, windowsFilling);
        if (breaker.windowTime().isEmpty()) {
            return each >= breaker.windowCalls()
                    && WindowChecks.of(subject, breaker).isEmpty();
        }
        double windows = InstanceLoad.seconds(run.slices())
                / (double) breaker.windowTime().get().toSeconds();
        return windows >= 1 && each / windows >= breaker.minimumCalls();
    }

    private static Optional<Advice> ignored(CheckedBreaker subject, BreakerPolicy breaker) {
        List<CallSlice> slices =
                subject.newest(slice -> (double) slice.ignored() >= NEARLY_ALL * (double) slice.withinRateLimit());
        long ignored = CallSlice.sum(slices, CallSlice::ignored);
        if (ignored < FEWEST_IGNORED) {
            return Optional.empty();
        }
        return Optional.of(
                subject.advise(
                        Advice.Code.NEVER_TRIPS,
                        Advice.Severity.WARNING,
                        "breaker.ignoreExceptions",
                        null,
                        NumberWording.number(ignored) + " of its last "
                                + NumberWording.count(CallSlice.sum(slices, CallSlice::calls), "call")
                                + " were ignored, so the breaker counted them as nothing. ignoreExceptions has "
                                + some(breaker.ignoreExceptions())
                                + ", which takes in subclasses too. If those calls are failures, take their class off that list."));
    }

    private static String some(List<String> classes) {
        String named = String.join(", ", classes.subList(0, Math.min(CLASSES_NAMED, classes.size())));
        return classes.size() > CLASSES_NAMED ? named + " and " + (classes.size() - CLASSES_NAMED) + " more" : named;
    }
}
