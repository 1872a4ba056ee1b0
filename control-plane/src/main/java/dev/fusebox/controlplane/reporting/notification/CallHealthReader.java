package dev.fusebox.controlplane.reporting.notification;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.controlplane.reporting.circuit.CircuitInstances;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.controlplane.reporting.traffic.FailureRun;
import dev.fusebox.controlplane.reporting.traffic.LatestCalls;
import dev.fusebox.controlplane.reporting.traffic.TrafficLog;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads the latest calls of the few circuits that may have begun to fail, or may have stopped. */
@Singleton
class CallHealthReader {
    private final TrafficLog traffic;
    private final LatestCalls latest;
    private final Sql sql;

    /** Agents report no more often than this. */
    private final Cache<Boolean, CallHealth> last =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofSeconds(5)).build();

    CallHealthReader(TrafficLog traffic, LatestCalls latest, Sql sql) {
        this.traffic = traffic;
        this.latest = latest;
        this.sql = sql;
    }

    CallHealth read(List<CircuitInstances> circuits) {
        return last.get(true, only -> judge(circuits));
    }

    private List<CircuitName> justFailed() {
        return traffic.sums().values().stream()
                .filter(sums -> {
                    double bad = sums.failures() + sums.crowdedOut();
                    return FailureRun.isFailingShare(bad, bad + sums.successes());
                })
                .map(TrafficLog.Sums::circuit)
                .toList();
    }

    /** One that has an alarm for failing, and has just failed again, needs no closer look. Nor does one that is open. */
    private Set<CircuitName> undecided(List<CircuitInstances> circuits, List<CircuitName> justFailed) {
        Set<CircuitName> undecided = new HashSet<>(sql.query(CircuitName.class, """
                select service, endpoint from alarm where alarm ->> 'failing' is not null and alarm ->> 'phase' <> 'recovered'
                """));
        for (CircuitName circuit : justFailed) {
            if (!undecided.remove(circuit)) {
                undecided.add(circuit);
            }
        }
        circuits.stream()
                .filter(circuit -> circuit.instances().open() > 0)
                .map(CircuitInstances::name)
                .forEach(undecided::remove);
        return undecided;
    }

    private CallHealth judge(List<CircuitInstances> circuits) {
        CallHealth health = new CallHealth();
        List<CircuitName> justFailed = justFailed();
        justFailed.forEach(health::noteJustFailed);
        latest.forEach(undecided(circuits, justFailed), health::judge);
        return health;
    }
}
