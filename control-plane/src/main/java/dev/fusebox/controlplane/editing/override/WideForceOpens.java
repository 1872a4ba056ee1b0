package dev.fusebox.controlplane.editing.override;

import static java.util.stream.Collectors.joining;

import dev.fusebox.controlplane.platform.api.NumberWording;
import dev.fusebox.controlplane.reporting.traffic.TrafficLog;
import dev.fusebox.controlplane.reporting.traffic.TrafficLog.Sums;
import dev.fusebox.internal.policy.Ports;
import dev.fusebox.internal.policy.Scope;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Says what a force-open or a drill of more than one dependency would hit. To stop one is ordinary, and reads no traffic. */
@Singleton
class WideForceOpens {
    private static final int MOST_NAMED = 3;

    private final TrafficLog traffic;

    WideForceOpens(TrafficLog traffic) {
        this.traffic = traffic;
    }

    /** Empty unless it is on {@code *}, or on a prefix under which calls to several hosts have just succeeded. */
    Optional<String> describe(OverrideOrder order, Scope reach) {
        if (!reach.isPrefix() || reach.endpoint().contains("/")) {
            return Optional.empty();
        }
        List<Sums> working = traffic.sums().values().stream()
                .filter(sums -> sums.successes() > 0
                        && reach.reachesService(sums.circuit().service())
                        && reach.matchesEndpoint(sums.circuit().endpoint()))
                .sorted(Comparator.comparingDouble(Sums::successes).reversed())
                .toList();
        long dependencies = working.stream()
                .map(sums -> Ports.hostOf(sums.circuit().dependency()))
                .distinct()
                .count();
        boolean everything = reach.endpoint().equals("*");
        if (!everything && dependencies < 2) {
            return Optional.empty();
        }
        return Optional.of("This would %s %s that %s to %s%s. %s"
                .formatted(
                        verbOf(order),
                        order.share() == 100 ? "every call" : OverrideWording.percent(order.share()) + " of the calls",
                        OverrideWording.callers(reach) + (reach.service() == null ? " make" : " makes"),
                        everything ? "any dependency" : NumberWording.number(dependencies) + " dependencies",
                        order.expiresAt() == null ? ", until someone releases it" : "",
                        seen(working, reach)));
    }

    private static String verbOf(OverrideOrder order) {
        return switch (order.action()) {
            case INJECT_FAILURE -> "fail";
            case INJECT_DELAY -> "delay";
            default -> "reject";
        };
    }

    private static String seen(List<Sums> working, Scope reach) {
        if (working.isEmpty()) {
            return "No successful call was reported in the last 30 s.";
        }
        long successes =
                Math.round(working.stream().mapToDouble(Sums::successes).sum());
        return "In the last 30 s, %s succeeded on %s%s. The busiest: %s."
                .formatted(
                        NumberWording.count(successes, "such call"),
                        NumberWording.count(working.size(), "circuit"),
                        reach.instance() == null ? "" : ", counting all their instances",
                        working.stream()
                                .limit(MOST_NAMED)
                                .map(WideForceOpens::name)
                                .collect(joining(", ")));
    }

    private static String name(Sums sums) {
        return "%s to %s (%s)"
                .formatted(
                        sums.circuit().service(),
                        sums.circuit().endpoint(),
                        NumberWording.number(Math.round(sums.successes())));
    }
}
