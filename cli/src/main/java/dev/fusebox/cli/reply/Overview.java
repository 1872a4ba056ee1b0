package dev.fusebox.cli.reply;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The circuits of the whole fleet. */
public record Overview(
        Map<String, Integer> circuits,
        int failing,
        double callsPerSecond,
        @Nullable Double failedPercent,
        @Nullable Double rejectedPercent,
        List<Incident> incidents,
        int incidentCount) {
    public record Incident(List<Circuit> circuits) {}
}
