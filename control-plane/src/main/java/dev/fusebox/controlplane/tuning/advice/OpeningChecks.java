package dev.fusebox.controlplane.tuning.advice;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.controlplane.platform.api.NumberWording;
import dev.fusebox.controlplane.reporting.circuit.Circuit;
import dev.fusebox.controlplane.reporting.traffic.FailureRun;
import dev.fusebox.internal.policy.OverrideAction;
import java.util.Optional;
import java.util.stream.Stream;

/** Each reason for which a circuit cannot open, or is slow to, however many of its calls fail. */
final class OpeningChecks {
    private OpeningChecks() {}

    static Stream<Advice> of(CheckedBreaker subject) {
        if (subject.resolved().breaker() == null) {
            return noBreaker(subject).stream();
        }
        return subject.ownBreaker().stream()
                .flatMap(breaker -> Stream.concat(
                        Stream.of(
                                        forcedClosed(subject),
                                        observeOnly(subject, breaker),
                                        WindowChecks.of(subject, breaker),
                                        BreakerScopeCheck.of(subject, breaker))
                                .flatMap(Optional::stream),
                        ExceptionListChecks.of(subject, breaker)));
    }

    /** A policy need not have a breaker, so this is said only of a circuit that is failing. */
    private static Optional<Advice> noBreaker(CheckedBreaker subject) {
        return FailureRun.of(subject.latest())
                .map(run -> subject.advise(
                        Advice.Code.NO_BREAKER,
                        Advice.Severity.WARNING,
                        "breaker",
                        null,
                        failed(run) + ", and it has no breaker. Turn the breaker on in the most specific policy that"
                                + " matches it."));
    }

    private static Optional<Advice> observeOnly(CheckedBreaker subject, BreakerPolicy breaker) {
        if (!breaker.observeOnly()) {
            return Optional.empty();
        }
        Optional<FailureRun> run = FailureRun.of(subject.latest());
        return Optional.of(
                subject.advise(
                        Advice.Code.OBSERVE_ONLY,
                        run.isPresent() ? Advice.Severity.WARNING : Advice.Severity.INFO,
                        "breaker.observeOnly",
                        false,
                        run.map(one -> failed(one) + ". ").orElse("")
                                + "The breaker only observes: it reports its state, but rejects no call. Turn observeOnly off."));
    }

    private static Optional<Advice> forcedClosed(CheckedBreaker subject) {
        Circuit.StateCounts instances = subject.circuit().instances();
        return subject.overrides().stream()
                .filter(order -> order.action() == OverrideAction.FORCE_CLOSE && instances.forcedClosed() > 0)
                .findFirst()
                .map(order -> subject.advise(
                        Advice.Code.FORCED_CLOSED,
                        Advice.Severity.WARNING,
                        "breaker",
                        null,
                        "It is forced closed on " + NumberWording.number(instances.forcedClosed()) + " of "
                                + NumberWording.count(instances.total(), "instance")
                                + ", so no call is rejected there. Release the"
                                + " override on " + order.endpoint() + " by " + order.author() + ": “" + order.reason()
                                + "”."));
    }

    private static String failed(FailureRun run) {
        return NumberWording.number(run.failures()) + " of its last " + NumberWording.count(run.calls(), "call")
                + " failed";
    }
}
