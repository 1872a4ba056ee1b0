package dev.fusebox.controlplane.tuning.advice;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.reporting.circuit.PolicyResolver;
import dev.fusebox.controlplane.reporting.traffic.BaselineTraffic;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Latencies;
import dev.fusebox.internal.traffic.Traffic;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One circuit under a draft, with its usual traffic. */
record CheckedCircuit(
        Policy draft, CircuitName circuit, ResolvedPolicy resolved, ResolvedPolicy live, BaselineTraffic usual) {
    /** A minute of traffic, less what may not have been reported yet. */
    static final Duration ENOUGH = Duration.ofSeconds(45);

    private static final int FEWEST_CALLS = 50;
    private static final long[] ROUND_MILLIS = {10, 15, 20, 30, 50, 75};

    static boolean isEnough(BaselineTraffic usual) {
        return Duration.between(usual.all().since(), usual.all().until()).compareTo(ENOUGH) >= 0;
    }

    /** Whether there is a healthy norm to go by. One in which half of the calls fail is an outage. */
    boolean hasNorm() {
        Traffic traffic = healthy();
        return usual.seconds() >= ENOUGH.toSeconds() / 2.0
                && traffic.count(Counter.SUCCESSES) >= FEWEST_CALLS
                && 2 * traffic.failedAttempts() < traffic.judgedAttempts();
    }

    Traffic healthy() {
        return usual.healthy().traffic();
    }

    /** Of its successes, in nanoseconds. */
    double latency(double percentile) {
        return healthy().successLatency().isEmpty()
                ? 0
                : Latencies.percentile(healthy().successLatency(), percentile);
    }

    double instances() {
        return Math.max(1, usual.healthy().instanceMillis() / 1000.0 / usual.seconds());
    }

    /** The section, if it is the draft that decides it here. */
    <S> Optional<S> own(@Nullable Sourced<S> section) {
        return section != null && PolicyResolver.isFromDraft(section)
                ? Optional.of(section.section())
                : Optional.empty();
    }

    Advice advise(
            Advice.Code code, Advice.Severity severity, String field, @Nullable Object suggested, String message) {
        return new Advice(
                code, severity, draft.name(), field, message, suggested, circuit.service(), circuit.endpoint());
    }

    /** The next round duration, such as 150ms or 2s, and at least 50ms, below which a pause of the JVM would count. */
    static Duration roundedUp(double nanos) {
        for (long scale = 1; ; scale *= 10) {
            for (long millis : ROUND_MILLIS) {
                if (millis * scale >= Math.max(50, nanos / 1e6)) {
                    return Duration.ofMillis(millis * scale);
                }
            }
        }
    }
}
