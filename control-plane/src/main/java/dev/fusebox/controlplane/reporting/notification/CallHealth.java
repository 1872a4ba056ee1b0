package dev.fusebox.controlplane.reporting.notification;

import dev.fusebox.controlplane.reporting.traffic.CallSlice;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.controlplane.reporting.traffic.FailureRun;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What their latest calls say of some circuits, whatever their breakers do. A circuit may be neither failing nor healthy. */
final class CallHealth {
    /** So many of the calls since then went wrong. */
    record Failing(Instant since, long calls, long failures) {}

    private final Map<CircuitName, Failing> failing = new HashMap<>();
    private final Set<CircuitName> healthy = new HashSet<>();
    private final Set<CircuitName> justFailed = new HashSet<>();

    void judge(CircuitName circuit, List<CallSlice> latest) {
        if (FailureRun.endsHealthy(latest)) {
            healthy.add(circuit);
            return;
        }
        FailureRun.of(latest)
                .filter(FailureRun::persists)
                .ifPresent(run -> failing.put(circuit, new Failing(run.since(), run.calls(), run.failures())));
    }

    void noteJustFailed(CircuitName circuit) {
        justFailed.add(circuit);
    }

    /** Whether many of its present calls fail, however briefly. {@link #failing} may go by calls of long ago. */
    boolean hasJustFailed(CircuitName circuit) {
        return justFailed.contains(circuit);
    }

    Map<CircuitName, Failing> failing() {
        return failing;
    }

    boolean isHealthy(CircuitName circuit) {
        return healthy.contains(circuit);
    }
}
