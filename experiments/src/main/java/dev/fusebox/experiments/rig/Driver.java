package dev.fusebox.experiments.rig;

import java.net.URI;
import java.net.http.HttpClient;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;

/** Every 5 ms, sends the requests that are due and reads the probes. */
final class Driver {
    private static final double TICKS_PER_SECOND = 200;

    private final HttpClient http = Rig.newClient();
    private final List<Load> loads = new ArrayList<>();
    private final Map<Probe, IntSupplier> probes = new HashMap<>();
    private final Stopwatch stopwatch;

    Driver(Stopwatch stopwatch) {
        this.stopwatch = stopwatch;
    }

    void load(String route, URI uri, int perSecond) {
        loads.add(new Load(http, stopwatch, route, uri, perSecond));
    }

    void watch(Probe probe, IntSupplier level) {
        probes.put(probe, level);
    }

    Recording run(String name, int seconds) throws InterruptedException {
        System.err.printf("  %-28s", name);
        List<Recording.Reading> readings = new ArrayList<>();
        stopwatch.start();
        for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) {
            double due = tick / TICKS_PER_SECOND;
            stopwatch.sleepUntil(due);
            loads.forEach(load -> load.sendThoseDueBy(due));
            double now = stopwatch.seconds();
            probes.forEach((probe, level) -> readings.add(new Recording.Reading(probe, now, level.getAsInt())));
            if (tick % TICKS_PER_SECOND == 0) {
                System.err.print('.');
            }
        }
        List<Answer> answers =
                loads.stream().flatMap(load -> load.awaitAnswers().stream()).toList();
        System.err.println();
        return new Recording(name, new Span(0, seconds), answers, readings);
    }
}
