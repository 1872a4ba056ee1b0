package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.controlplane.reporting.circuit.Circuit.Condition;
import dev.fusebox.controlplane.reporting.history.Event;
import dev.fusebox.controlplane.reporting.history.Timeline;
import dev.fusebox.controlplane.reporting.traffic.TrafficLog;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Works out the {@link Overview}. */
@Singleton
class Overviews {
    private static final int INCIDENTS = 6;
    private static final int NAMED = 50;
    private static final int CIRCUITS = 3;
    private static final int CALLERS = 8;

    private final Circuits circuits;
    private final Timeline timeline;
    private final TrafficLog traffic;

    Overviews(Circuits circuits, Timeline timeline, TrafficLog traffic) {
        this.circuits = circuits;
        this.timeline = timeline;
        this.traffic = traffic;
    }

    Overview current() {
        List<CircuitSummary> all = circuits.survey();
        Map<Condition, List<CircuitSummary>> byState = CircuitFilter.group(all.stream(), CircuitSummary::state);
        ToIntFunction<Condition> count =
                state -> byState.getOrDefault(state, List.of()).size();
        List<List<CircuitSummary>> troubled =
                CircuitFilter.group(all.stream(), CircuitSummary::dependency).values().stream()
                        .filter(own -> own.stream().anyMatch(CircuitSummary::troubled))
                        .sorted(Comparator.comparing(Overviews::since)
                                .thenComparing(own -> own.get(0).dependency()))
                        .toList();
        CircuitSummary.Rates rates = CircuitSummary.Rates.of(all);
        return new Overview(
                new Circuit.StateCounts(
                        count.applyAsInt(Condition.CLOSED),
                        count.applyAsInt(Condition.OPEN),
                        count.applyAsInt(Condition.HALF_OPEN),
                        count.applyAsInt(Condition.FORCED_OPEN),
                        count.applyAsInt(Condition.FORCED_CLOSED),
                        count.applyAsInt(Condition.UNKNOWN)),
                (int) byState.getOrDefault(Condition.CLOSED, List.of()).stream()
                        .filter(CircuitSummary::failing)
                        .count(),
                (int) all.stream().map(CircuitSummary::service).distinct().count(),
                rates.calls(),
                percent(rates.failures(), rates.successes() + rates.failures()),
                percent(rates.failures(), rates.calls()),
                percent(rates.rejections(), rates.calls()),
                troubled.stream().limit(INCIDENTS).map(this::incident).toList(),
                troubled.size(),
                troubled.stream()
                        .limit(NAMED)
                        .map(own -> own.get(0).dependency())
                        .toList());
    }

    private Overview.Incident incident(List<CircuitSummary> ofDependency) {
        List<CircuitSummary> troubled =
                ofDependency.stream().filter(CircuitSummary::troubled).toList();
        List<Timeline.Trouble> earliest = beginnings(troubled).stream()
                .sorted(Comparator.comparing(Timeline.Trouble::since))
                .limit(CIRCUITS)
                .toList();
        List<Link> callers = Link.among(ofDependency);
        return new Overview.Incident(
                ofDependency.get(0).dependency(),
                earliest.isEmpty() ? null : earliest.get(0).since(),
                circuits.describe(troubled.stream().limit(CIRCUITS).toList(), false),
                troubled.size(),
                callers.stream().limit(CALLERS).toList(),
                callers.size(),
                ofDependency.stream()
                        .map(circuit -> circuit.counted().instances())
                        .allMatch(counts -> counts.forcedOpen() == counts.total()),
                timeline.changesBefore(earliest).stream()
                        .max(Comparator.comparing(Event::time))
                        .orElse(null));
    }

    private List<Timeline.Trouble> beginnings(List<CircuitSummary> troubled) {
        List<Timeline.Trouble> tripped = Circuits.troubles(troubled);
        if (!tripped.isEmpty()) {
            return tripped;
        }
        return troubled.stream()
                .filter(CircuitSummary::failing)
                .limit(CIRCUITS)
                .flatMap(circuit -> traffic
                        .failingSince(circuit.counted().name())
                        .map(since -> new Timeline.Trouble(circuit.service(), circuit.endpoint(), since))
                        .stream())
                .toList();
    }

    /** The first to trip is the likeliest cause, and this order holds still while breakers go on trial and back. */
    private static Instant since(List<CircuitSummary> circuits) {
        return Circuits.troubles(circuits).stream()
                .map(Timeline.Trouble::since)
                .min(Comparator.naturalOrder())
                .orElse(Instant.MAX);
    }

    private static @Nullable Double percent(double part, double whole) {
        return whole == 0 ? null : 100 * part / whole;
    }
}
