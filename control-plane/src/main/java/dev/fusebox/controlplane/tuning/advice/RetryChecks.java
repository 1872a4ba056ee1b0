package dev.fusebox.controlplane.tuning.advice;

import dev.fusebox.Backoff;
import dev.fusebox.RetryPolicy;
import dev.fusebox.controlplane.platform.api.NumberWording;
import dev.fusebox.controlplane.reporting.traffic.MergedReports;
import dev.fusebox.internal.traffic.Traffic;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether retries happen at all, and what they do to a dependency that is down. */
final class RetryChecks {
    private static final int USUAL_MINIMUM = 10;

    private RetryChecks() {}

    /** Of all the circuits together, since a policy for a prefix may rightly retry only some. */
    static Stream<Advice> of(List<CheckedCircuit> subjects) {
        List<CheckedCircuit> retried = subjects.stream()
                .filter(subject -> subject.own(subject.resolved().retry())
                        .filter(retry -> retry.maxAttempts() > 1)
                        .isPresent())
                .toList();
        return retried.isEmpty()
                ? Stream.empty()
                : Stream.concat(
                        unused(retried).stream(),
                        retried.stream()
                                .filter(subject ->
                                        subject.usual().all().traffic().idempotent())
                                .limit(1)
                                .flatMap(subject -> storm(subject).stream()));
    }

    private static Optional<Advice> unused(List<CheckedCircuit> subjects) {
        Traffic traffic = subjects.stream()
                .map(subject -> subject.usual().all().traffic())
                .reduce(Traffic::plus)
                .orElseThrow();
        if (traffic.idempotent() || traffic.judgedAttempts() == 0) {
            return Optional.empty();
        }
        return Optional.of(subjects.get(0)
                .advise(
                        Advice.Code.RETRY_UNUSED,
                        Advice.Severity.INFO,
                        "retry",
                        null,
                        "Code marked none of the last " + NumberWording.count(traffic.calls(), "call")
                                + " idempotent, so none is ever retried."));
    }

    private static Optional<Advice> storm(CheckedCircuit subject) {
        RetryPolicy retry = subject.own(subject.resolved().retry()).orElseThrow();
        MergedReports all = subject.usual().all();
        double perSecond = all.traffic().calls()
                * 1000.0
                / Duration.between(all.since(), all.until()).toMillis();
        // The minimum is for each instance and ten seconds. Up to its default, it is too few calls to matter.
        double byMinimum = retry.budgetMinimum() <= USUAL_MINIMUM
                ? 0
                : retry.budgetMinimum() * subject.instances() / (10 * perSecond);
        double factor = Math.min(retry.maxAttempts(), 1 + retry.budgetPercent() / 100 + byMinimum);
        boolean minimumIsToBlame = byMinimum > retry.budgetPercent() / 100;
        boolean inStep = (retry.backoff() == Backoff.FIXED || retry.backoff() == Backoff.EXPONENTIAL)
                && retry.jitterPercent() == 0;
        if (factor < (inStep ? 2 : 3)) {
            return Optional.empty();
        }
        return Optional.of(subject.advise(
                Advice.Code.RETRY_STORM,
                inStep ? Advice.Severity.CRITICAL : Advice.Severity.WARNING,
                minimumIsToBlame ? "retry.budgetMinimum" : "retry.budgetPercent",
                minimumIsToBlame ? USUAL_MINIMUM : 20,
                "When the dependency fails, " + retry.maxAttempts()
                        + " attempts with no budget to speak of multiply its load by " + NumberWording.about(factor)
                        + ", from " + NumberWording.about(perSecond) + " to " + NumberWording.about(perSecond * factor)
                        + " calls a second." + (inStep ? " With no jitter, they also arrive in waves." : "")));
    }
}
