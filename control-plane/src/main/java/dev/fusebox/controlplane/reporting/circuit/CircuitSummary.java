package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.controlplane.reporting.traffic.TrafficLog;
import java.util.Collection;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** What is known of every circuit without a closer look: its counts, and its calls a second in the last 30 s. */
record CircuitSummary(CircuitInstances counted, Rates rates, boolean failing, boolean withoutPolicy) {
    /** Then by the order that they were in. */
    static final Comparator<CircuitSummary> WORST_FIRST =
            Comparator.comparing(CircuitSummary::state).thenComparing(circuit -> !circuit.troubled());

    /** Per second. */
    record Rates(double calls, double successes, double failures, double rejections) {
        static final Rates NONE = new Rates(0, 0, 0, 0);

        static Rates of(Collection<CircuitSummary> circuits) {
            return circuits.stream().map(CircuitSummary::rates).reduce(NONE, Rates::plus);
        }

        private Rates plus(Rates other) {
            return new Rates(
                    calls + other.calls,
                    successes + other.successes,
                    failures + other.failures,
                    rejections + other.rejections);
        }
    }

    /** Until its steady rate is known, its sums are taken to cover the whole 30 s. */
    static CircuitSummary of(
            CircuitInstances counted, TrafficLog.@Nullable Sums sums, @Nullable Double callsPerSecond) {
        if (sums == null || sums.calls() == 0) {
            return new CircuitSummary(counted, Rates.NONE, false, false);
        }
        double scale = callsPerSecond == null ? 1 / 30.0 : callsPerSecond / sums.calls();
        Rates rates = new Rates(
                scale * sums.calls(), scale * sums.successes(), scale * sums.failures(), scale * sums.rejections());
        return new CircuitSummary(counted, rates, sums.failing(), sums.withoutPolicy());
    }

    String service() {
        return counted.service();
    }

    String endpoint() {
        return counted.endpoint();
    }

    String dependency() {
        return counted.name().dependency();
    }

    Circuit.Condition state() {
        return counted.state();
    }

    /** Whether its calls are being rejected or are failing. */
    boolean troubled() {
        return failing || state().compareTo(Circuit.Condition.HALF_OPEN) <= 0;
    }
}
