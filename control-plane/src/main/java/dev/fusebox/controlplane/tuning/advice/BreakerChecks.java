package dev.fusebox.controlplane.tuning.advice;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.controlplane.platform.api.NumberWording;
import dev.fusebox.controlplane.reporting.traffic.BreakerOutcomes;
import dev.fusebox.internal.format.Numbers;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whether a breaker opens when nothing is wrong. */
final class BreakerChecks {
    private static final int FEWEST_BAD = 5;

    private BreakerChecks() {}

    static Stream<Advice> of(CheckedCircuit subject) {
        return subject.own(subject.resolved().breaker()).stream()
                .filter(breaker -> subject.hasNorm())
                .flatMap(breaker -> byChance(subject, breaker));
    }

    /** If not, the minimum follows the window up to its default. */
    private static boolean hasMinimum(CheckedCircuit subject) {
        return subject.draft().toMap().get("breaker") instanceof Map<?, ?> fields && fields.containsKey("minimumCalls");
    }

    private static Stream<Advice> byChance(CheckedCircuit subject, BreakerPolicy breaker) {
        BreakerOutcomes outcomes = BreakerOutcomes.of(subject.healthy(), breaker, Optional.empty());
        return Stream.concat(
                byChance(
                        subject,
                        breaker,
                        outcomes.failed(),
                        outcomes.judged(),
                        breaker.failureRatePercent(),
                        "failureRatePercent",
                        "fail")
                        .stream(),
                byChance(
                        subject,
                        breaker,
                        outcomes.slow(),
                        outcomes.judged(),
                        breaker.slowRatePercent(),
                        "slowRatePercent",
                        "are slow")
                        .stream());
    }

    private static Optional<Advice> byChance(
            CheckedCircuit subject,
            BreakerPolicy breaker,
            double bad,
            double judged,
            double threshold,
            String field,
            String verb) {
        if (bad < FEWEST_BAD) {
            return Optional.empty();
        }
        double perSecond = FalseTripEstimate.judgedCalls(subject.healthy())
                / subject.usual().seconds();
        return FalseTripEstimate.allFor(breaker, bad / judged, perSecond, subject.instances())
                .flatMap(likely -> byChance(subject, breaker, likely, judged, threshold, field, verb).stream())
                .findFirst();
    }

    private static Optional<Advice> byChance(
            CheckedCircuit subject,
            BreakerPolicy breaker,
            FalseTripEstimate likely,
            double judged,
            double threshold,
            String field,
            String verb) {
        double bad = likely.share() * judged;
        // The finding must hold also if the share is two standard deviations below what was seen.
        FalseTripEstimate least = likely.withShare(Math.pow(Math.sqrt(bad) - 1, 2) / judged);
        int window = likely.window(breaker);
        if (window < breaker.minimumCalls() || least.tripsADay(window, threshold, breaker.openFor()) < 1) {
            return Optional.empty();
        }
        double trips = likely.tripsADay(window, threshold, breaker.openFor());
        String message = NumberWording.percent(likely.share()) + " of its calls " + verb + " on a normal day. With "
                + NumberWording.count(window, "call")
                + " in the window and a threshold of " + Numbers.plain(threshold) + "%, chance alone opens it about "
                + (trips >= 48
                        ? NumberWording.about(trips / 24) + " times an hour"
                        : NumberWording.about(trips) + " times a day")
                + (likely.pooled() ? ", for the whole fleet at once." : ", over all its instances.");
        FalseTripEstimate most = likely.withShare(Math.min(1, Math.pow(Math.sqrt(bad) + 1, 2) / judged));
        OptionalInt higher = most.quietThreshold(window, (int) threshold / 5 * 5 + 5, 75, breaker.openFor());
        OptionalInt wider = IntStream.of(20, 50, 100, 200, 500)
                .filter(calls ->
                        calls > window && most.tripsADay(calls, threshold, breaker.openFor()) < FalseTripEstimate.QUIET)
                .findFirst();
        boolean widen = wider.isPresent()
                && breaker.windowTime().isEmpty()
                && wider.getAsInt() == BreakerPolicy.builder().build().minimumCalls()
                && !hasMinimum(subject);
        OptionalInt suggested = widen ? wider : higher;
        return Optional.of(subject.advise(
                Advice.Code.TRIPS_ON_NORMAL_TRAFFIC,
                breaker.observeOnly() ? Advice.Severity.INFO : Advice.Severity.CRITICAL,
                "breaker." + (widen ? "windowCalls" : field),
                suggested.isPresent() ? Integer.valueOf(suggested.getAsInt()) : null,
                suggested.isPresent() || wider.isEmpty()
                        ? message
                        : message + " A window and a minimum of " + wider.getAsInt() + " calls would end that."));
    }
}
