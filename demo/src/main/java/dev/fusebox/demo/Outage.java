package dev.fusebox.demo;

import dev.fusebox.demo.Dependency.Health;
import java.util.List;

/** What happens to one dependency once a minute, and how the terminal tells of it. The times are seconds from the start. */
record Outage(String dependency, Health health, long beginsAt, long mendsAt, String happens, String watch) {
    static final List<Outage> SCRIPT = List.of(
            new Outage("recommendations", Health.SLOW, 15, 40, "turns slow", "Watch its circuits open."),
            new Outage(
                    "sms",
                    Health.FAILING,
                    45,
                    65,
                    "dies",
                    "No instance calls it often enough to notice soon. Watch the fleet open its circuit."));
}
