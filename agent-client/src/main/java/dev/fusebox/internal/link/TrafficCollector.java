package dev.fusebox.internal.link;

import dev.fusebox.internal.adaptive.LimitState;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.engine.Engine;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.traffic.DrillCounts;
import dev.fusebox.internal.traffic.Traffic;
import dev.fusebox.protocol.TrafficMessages;
import dev.fusebox.protocol.v1.AdaptiveLimit;
import dev.fusebox.protocol.v1.Report;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers one interval's traffic from the engine's endpoints, and from those that it removed meanwhile. */
final class TrafficCollector {
    /** The removed endpoints of one interval that keep their names. Any more are added up under the overflow's. */
    static final int MAX_REMOVED_BY_NAME = 2000;

    private static final String OVERFLOW = "(overflow)";
    private static final int ENDPOINTS_PER_MESSAGE = 500;

    private record Drained(
            Traffic traffic,
            @Nullable VersionedPolicy policy,
            Map<String, DrillCounts> drills,
            @Nullable AdaptiveLimit limit) {
        Drained plus(Drained later) {
            Map<String, DrillCounts> sum = new HashMap<>(drills);
            later.drills.forEach((id, counts) -> sum.merge(id, counts, DrillCounts::plus));
            return new Drained(traffic.plus(later.traffic), later.policy, sum, later.limit);
        }
    }

    private final Engine engine;
    private final Outbox outbox;
    private final Map<String, Drained> interval = new HashMap<>();

    TrafficCollector(Engine engine, Outbox outbox) {
        this.engine = engine;
        this.outbox = outbox;
    }

    void collectRemoved() {
        for (Endpoint endpoint : outbox.takeRemoved()) {
            collect(interval.size() < MAX_REMOVED_BY_NAME ? endpoint.name() : OVERFLOW, endpoint);
        }
    }

    /** Everything since the last drain, in messages that have only their endpoints set. */
    List<Report> drain() {
        collectRemoved();
        engine.endpoints().forEach(endpoint -> collect(endpoint.name(), endpoint));
        List<Report> parts = new ArrayList<>();
        Report.Builder part = Report.newBuilder();
        interval.forEach((name, drained) -> {
            var message = TrafficMessages.toMessage(drained.traffic()).setEndpoint(name);
            drained.drills().forEach((id, counts) -> message.putDrills(id, TrafficMessages.toMessage(counts)));
            if (drained.limit() != null) {
                message.setAdaptiveLimit(drained.limit());
            }
            VersionedPolicy policy = drained.policy();
            part.addEndpoints(policy == null ? message : message.setPolicy(Telemetry.version(policy)));
            if (part.getEndpointsCount() == ENDPOINTS_PER_MESSAGE) {
                parts.add(part.build());
                part.clearEndpoints();
            }
        });
        if (part.getEndpointsCount() > 0) {
            parts.add(part.build());
        }
        interval.clear();
        return parts;
    }

    /** Whether any traffic has escaped it since this was last asked. */
    boolean takeLoss() {
        return outbox.takeRemovedUndrained();
    }

    private void collect(String name, Endpoint endpoint) {
        Traffic traffic = endpoint.drainTraffic();
        Map<String, DrillCounts> drills = endpoint.drainDrills();
        if (traffic.hasAnything() || !drills.isEmpty()) {
            LimitState limit = endpoint.adaptiveLimit();
            interval.merge(
                    name,
                    new Drained(
                            traffic,
                            endpoint.reportedUnder(),
                            drills,
                            limit == null ? null : Telemetry.limit(limit, endpoint.environment.nanos())),
                    Drained::plus);
        }
    }
}
