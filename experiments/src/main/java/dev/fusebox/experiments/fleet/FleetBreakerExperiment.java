package dev.fusebox.experiments.fleet;

import dev.fusebox.CircuitState;
import dev.fusebox.experiments.report.Claim;
import dev.fusebox.experiments.report.Figure;
import dev.fusebox.experiments.report.Plot;
import dev.fusebox.experiments.report.Report;
import dev.fusebox.experiments.report.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A dependency dies under twenty quiet instances, fails for three of twenty, and returns to two hundred. */
public final class FleetBreakerExperiment {
    private static final int INSTANCES = 20;
    private static final int ROUNDS = 5;
    private static final int PROBES = 3;

    /** One death of the dependency: the attempts since, and when the last breaker opened. */
    private record Outage(double began, List<Calls.Attempt> attempts, double allOpen) {
        double failures() {
            return attempts.stream().filter(Calls.Attempt::failed).count();
        }

        /** By then the window of 20 is half full of failures, and they come from most of the instances. */
        double sinceDecidingFailure() {
            Set<Integer> failing = new HashSet<>();
            for (Calls.Attempt attempt : attempts) {
                if (attempt.failed() && failing.add(attempt.instance()) && failing.size() > INSTANCES / 2) {
                    return allOpen - attempt.time();
                }
            }
            return Double.NaN;
        }
    }

    private record Scope(String name, List<Outage> outages) {
        Figure worst(ToDoubleFunction<Outage> measure, String format) {
            return new Figure(outages.stream().mapToDouble(measure).max().orElseThrow(), format);
        }
    }

    private FleetBreakerExperiment() {}

    public static Report run() throws IOException, InterruptedException {
        try (ControlPlane server = new ControlPlane()) {
            server.savePolicy("instance", "{'endpoint': 'instance/*', 'breaker': {'openFor': '1h'}}");
            server.savePolicy("fleet", "{'endpoint': 'fleet/*', 'breaker': {'openFor': '1h', 'scope': 'fleet'}}");
            server.savePolicy("sick", "{'endpoint': 'sick/*', 'breaker': {'openFor': '1s', 'scope': 'fleet'}}");
            server.savePolicy(
                    "ramp",
                    "{'endpoint': 'ramp/*', 'breaker': {'openFor': '10s', 'probes': " + PROBES
                            + ", 'rampUp': '10s', 'scope': 'fleet'}}");
            List<Claim> claims = new ArrayList<>();
            Scope alone;
            Scope together;
            try (Agents agents = Agents.start(server, "quiet", INSTANCES, number -> server.urlOf(number % 2))) {
                alone = new Scope("scope: instance", List.of(outage(agents, "instance/0", 42)));
                List<Outage> outages = new ArrayList<>();
                for (int round = 0; round < ROUNDS; round++) {
                    outages.add(outage(agents, "fleet/" + round, 6));
                }
                together = new Scope("scope: fleet, worst of " + ROUNDS, outages);
                claims.add(Claim.atMost("Few calls fail", together.worst(Outage::failures, "%.0f"), 20));
                claims.add(Claim.atMost(
                        "The last instance opens soon after the deciding failure",
                        together.worst(outage -> 1000 * outage.sinceDecidingFailure(), "%.0f ms"),
                        500));
                claims.add(new Claim("Each trip is one entry of the timeline", entries(server), ROUNDS, ROUNDS));
                claims.addAll(sickMinority(agents));
            }
            try (Agents agents = Agents.start(server, "large", 200, number -> server.urlOf(number % 2))) {
                Plot recovery = recovery(agents, claims);
                Table<Scope> table = new Table<>(List.of(alone, together), Scope::name)
                        .row("Failed calls", scope -> scope.worst(Outage::failures, "%.0f"))
                        .row(
                                "Until all are open",
                                scope -> scope.worst(outage -> outage.allOpen() - outage.began(), "%.1f s"));
                return new Report(table, recovery, claims);
            }
        }
    }

    /** The calls succeed for long enough to fill the window. */
    private static Outage outage(Agents agents, String endpoint, double healthyFor) throws InterruptedException {
        System.err.println("  " + endpoint);
        Map<Integer, Double> opened = new ConcurrentHashMap<>();
        for (int instance = 0; instance < INSTANCES; instance++) {
            int number = instance;
            agents.all().get(number).onStateChange(change -> {
                if (change.endpoint().equals(endpoint) && change.to() == CircuitState.OPEN) {
                    opened.putIfAbsent(number, Calls.now());
                }
            });
        }
        try (Calls calls = new Calls(agents, endpoint, false, Calls.each(INSTANCES, 0.5))) {
            Calls.sleep(healthyFor);
            double began = Calls.now();
            calls.failFor(instance -> true);
            while (opened.size() < INSTANCES && Calls.now() - began < 60) {
                Calls.sleep(0.1);
            }
            double allOpen = opened.size() < INSTANCES ? Double.NaN : Collections.max(opened.values());
            return new Outage(began, calls.between(began, Calls.now()), allOpen);
        }
    }

    private static Figure entries(ControlPlane server) throws IOException, InterruptedException {
        Calls.sleep(2);
        return Figure.count(Pattern.compile("\"endpoint\":\"fleet/\\d")
                .matcher(server.get("/events?service=quiet"))
                .results()
                .count());
    }

    private static List<Claim> sickMinority(Agents agents) throws InterruptedException {
        System.err.println("  Three sick instances");
        double[] rates = Calls.each(INSTANCES, 0.5);
        Arrays.fill(rates, 0, 3, 100);
        try (Calls calls = new Calls(agents, "sick/call", false, rates)) {
            Calls.sleep(4);
            calls.failFor(instance -> instance < 3);
            Calls.sleep(20);
            return List.of(
                    Claim.atLeast(
                            "Three sick instances, which make most of the calls, reject them",
                            Figure.count(
                                    IntStream.range(0, 3).map(calls::rejected).sum()),
                            5000),
                    Claim.atMost(
                            "The healthy instances reject none",
                            Figure.count(IntStream.range(3, INSTANCES)
                                    .map(calls::rejected)
                                    .sum()),
                            0));
        }
    }

    private static Plot recovery(Agents agents, List<Claim> claims) throws InterruptedException {
        System.err.println("  Two hundred instances recover");
        AtomicReference<Double> firstClosed = new AtomicReference<>(Double.NaN);
        agents.all()
                .forEach(agent -> agent.onStateChange(change -> {
                    if (change.to() == CircuitState.CLOSED) {
                        firstClosed.updateAndGet(earlier -> earlier.isNaN() ? Calls.now() : earlier);
                    }
                }));
        try (Calls calls = new Calls(agents, "ramp/call", false, Calls.each(200, 1))) {
            Calls.sleep(5);
            double began = Calls.now();
            calls.failFor(instance -> true);
            Calls.sleep(5);
            calls.failFor(instance -> false);
            Calls.sleep(22);
            double closed = firstClosed.get();
            claims.add(new Claim(
                    "Two hundred instances make their three trials in all",
                    Figure.count(calls.between(began + 5, closed).size()),
                    PROBES,
                    PROBES));
            claims.add(new Claim(
                    "Then they ramp up: the first fifth of it admits a tenth",
                    Figure.percent(calls.between(closed, closed + 2).size(), 400),
                    4,
                    20));
            claims.add(Claim.atLeast(
                    "After the ramp all calls run",
                    Figure.percent(calls.between(closed + 11, closed + 13).size(), 400),
                    95));
            List<Plot.Point> points = IntStream.range(-3, 26)
                    .mapToObj(second -> new Plot.Point(
                            second,
                            calls.between(began + second, began + second + 1).size()))
                    .toList();
            return new Plot(
                    "Two hundred instances open and recover together",
                    "Seconds",
                    List.of(new Plot.Band("The dependency is down", 0, 5)),
                    List.of(new Plot.Panel(
                            "Attempts a second",
                            Plot.Scale.LINEAR,
                            List.of(new Plot.Series("scope: fleet", points, true)))));
        }
    }
}
