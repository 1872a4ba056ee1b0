package dev.fusebox.controlplane.tuning.advice;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.controlplane.platform.api.NumberWording;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.retry.Delays;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Latencies;
import dev.fusebox.internal.traffic.Traffic;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whether the timeouts and the bulkhead end what hangs, and leave healthy calls alone. */
final class LimitChecks {
    private static final double TOLERATED = 0.01;

    private LimitChecks() {}

    static Stream<Advice> of(CheckedCircuit subject) {
        Stream<Advice> measured = Stream.concat(
                subject.own(subject.resolved().timeout()).stream().flatMap(timeout -> tooTight(subject, timeout)),
                subject.own(subject.resolved().bulkhead()).flatMap(bulkhead -> tooSmall(subject, bulkhead)).stream());
        return Stream.of(
                        noTimeout(subject).stream(),
                        subject.hasNorm() ? measured : Stream.<Advice>empty(),
                        AdaptiveBulkheadCheck.of(subject).stream())
                .flatMap(Function.identity());
    }

    private static Optional<Advice> noTimeout(CheckedCircuit subject) {
        Sourced<TimeoutPolicy> timeout = subject.resolved().timeout();
        if (subject.own(subject.resolved().breaker()).isEmpty()
                || (timeout != null
                        && timeout.section()
                                .perAttempt()
                                .or(timeout.section()::total)
                                .isPresent())) {
            return Optional.empty();
        }
        double p99 = subject.latency(0.99);
        return Optional.of(subject.advise(
                Advice.Code.NO_TIMEOUT,
                Advice.Severity.WARNING,
                "timeout.perAttempt",
                subject.hasNorm() ? Durations.format(CheckedCircuit.roundedUp(3 * p99)) : null,
                "No policy ends a call that hangs, so the breaker would never hear of it, unless the client has a timeout of its own."
                        + (subject.hasNorm()
                                ? " 99% of healthy calls take under " + NumberWording.nanos(p99) + "."
                                : "")));
    }

    private static Stream<Advice> tooTight(CheckedCircuit subject, TimeoutPolicy timeout) {
        Optional<Advice> perAttempt =
                timeout.perAttempt().flatMap(limit -> cutsOff(subject, "timeout.perAttempt", limit));
        Optional<Advice> total = timeout.total()
                .flatMap(limit -> cutsOff(subject, "timeout.total", limit).or(() -> noRoom(subject, timeout, limit)));
        return Stream.concat(perAttempt.stream(), total.stream());
    }

    /** Calls that the live timeout has cut off would be cut off by one that is no longer. But if no success comes near it, they hung. */
    private static Optional<Advice> cutsOff(CheckedCircuit subject, String field, Duration limit) {
        Traffic traffic = subject.healthy();
        double timedOut = 2 * subject.latency(0.99) < limit.toNanos()
                ? 0
                : Math.min(
                        (double) traffic.count(Counter.TIMEOUTS),
                        Latencies.above(traffic.failureLatency(), limit.toNanos() / 5 * 4));
        double share =
                (Latencies.above(traffic.successLatency(), limit.toNanos()) + timedOut) / traffic.judgedAttempts();
        if (share <= TOLERATED || share * traffic.judgedAttempts() < 2) {
            return Optional.empty();
        }
        double p99 = Math.max(subject.latency(0.99), (double) limit.toNanos());
        return Optional.of(subject.advise(
                Advice.Code.TIMEOUT_TOO_TIGHT,
                Advice.Severity.CRITICAL,
                field,
                Durations.format(CheckedCircuit.roundedUp(2 * p99)),
                NumberWording.percent(share) + " of healthy calls take longer than " + Durations.format(limit)
                        + ". The p99 is " + (timedOut > 0 ? "at least " : "") + NumberWording.nanos(p99) + "."));
    }

    private static Optional<Advice> noRoom(CheckedCircuit subject, TimeoutPolicy timeout, Duration total) {
        Sourced<RetryPolicy> retry = subject.resolved().retry();
        if (retry == null || retry.section().maxAttempts() == 1) {
            return Optional.empty();
        }
        Delays delays = Delays.of(retry.section());
        double attempt =
                timeout.perAttempt().map(limit -> (double) limit.toNanos()).orElse(subject.latency(0.99));
        double needed = attempt + delays.before(1, 0, 0.5) + subject.latency(0.5);
        if (needed <= total.toNanos()) {
            return Optional.empty();
        }
        int attempts = retry.section().maxAttempts();
        double all = attempts * attempt
                + IntStream.range(1, attempts)
                        .mapToDouble(number -> (double) delays.before(number, 0, 0.5))
                        .sum();
        return Optional.of(subject.advise(
                Advice.Code.TIMEOUT_TOO_TIGHT,
                Advice.Severity.WARNING,
                "timeout.total",
                Durations.format(CheckedCircuit.roundedUp(Math.min(
                        Math.max(all, needed), (double) Duration.ofDays(1).toNanos()))),
                "A total of " + Durations.format(total)
                        + " leaves no room for the retries: a slow first attempt, the wait and one usual call take "
                        + NumberWording.nanos(needed) + "."));
    }

    private static Optional<Advice> tooSmall(CheckedCircuit subject, BulkheadPolicy bulkhead) {
        int peak = subject.healthy().peakConcurrency();
        long rejected = subject.healthy().count(Counter.REJECTED_BULKHEAD);
        if (peak < bulkhead.maxConcurrent()) {
            return rejected > 0 && bulkhead.shared() && !bulkhead.adaptive()
                    ? sharedAndFull(subject, bulkhead, rejected)
                    : Optional.empty();
        }
        return Optional.of(subject.advise(
                Advice.Code.BULKHEAD_TOO_SMALL,
                Advice.Severity.CRITICAL,
                "bulkhead.maxConcurrent",
                (int) Math.min(Integer.MAX_VALUE, 2L * peak),
                "A healthy instance has run " + NumberWording.count(peak, "call") + " at once, and the limit is "
                        + bulkhead.maxConcurrent() + "."
                        + (rejected > 0
                                ? " The bulkhead has turned away " + NumberWording.count(rejected, "call") + "."
                                : "")));
    }

    /** No report has the peak of several endpoints together, but the live bulkhead has been full. */
    private static Optional<Advice> sharedAndFull(CheckedCircuit subject, BulkheadPolicy bulkhead, long rejected) {
        return Optional.ofNullable(subject.live().bulkhead())
                .map(live -> live.section().maxConcurrent())
                .filter(limit -> bulkhead.maxConcurrent() <= limit)
                .map(limit -> subject.advise(
                        Advice.Code.BULKHEAD_TOO_SMALL,
                        Advice.Severity.CRITICAL,
                        "bulkhead.maxConcurrent",
                        (int) Math.min(Integer.MAX_VALUE, 2L * limit),
                        "The endpoints that share a limit of " + limit
                                + " have filled it while healthy, which turned away "
                                + NumberWording.count(rejected, "call")
                                + "."));
    }
}
