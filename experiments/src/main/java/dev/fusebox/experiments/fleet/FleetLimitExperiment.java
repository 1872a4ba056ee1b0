package dev.fusebox.experiments.fleet;

import dev.fusebox.experiments.report.Claim;
import dev.fusebox.experiments.report.Figure;
import dev.fusebox.experiments.report.Plot;
import dev.fusebox.experiments.report.Report;
import dev.fusebox.experiments.report.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Eight instances want 165 calls a second, unevenly, of a partner that allows 100. */
public final class FleetLimitExperiment {
    private static final double[] UNEVEN = {60, 40, 25, 15, 10, 8, 5, 2};
    private static final double[] REVERSED = {2, 5, 8, 10, 15, 25, 40, 60};
    private static final int LIMIT = 100;

    /** A stretch of time, and the attempts in it. */
    private record Scene(String name, double from, double to, Calls calls) {
        Figure perSecond() {
            return new Figure(calls.between(from, to).size() / (to - from), "%.1f");
        }

        /** Of every span of a second, wherever it begins. */
        Figure busiestSecond() {
            List<Calls.Attempt> all = calls.between(from - 1, to);
            int most = 0;
            for (int first = 0, last = 0; last < all.size(); last++) {
                while (all.get(last).time() - all.get(first).time() >= 1) {
                    first++;
                }
                most = Math.max(most, last - first + 1);
            }
            return Figure.count(most);
        }

        Figure quietestSecond() {
            return Figure.count(IntStream.range(0, (int) (to - from))
                    .map(second ->
                            calls.between(from + second, from + second + 1).size())
                    .min()
                    .orElseThrow());
        }
    }

    private FleetLimitExperiment() {}

    public static Report run() throws IOException, InterruptedException {
        try (ControlPlane server = new ControlPlane()) {
            server.savePolicy("partner", "{'endpoint': 'partner/*', 'rateLimit': {'calls': 100, 'scope': 'fleet'}}");
            server.savePolicy(
                    "patient",
                    "{'endpoint': 'patient/*', 'rateLimit': {'calls': 100, 'scope': 'fleet', 'maxWait': '1s'}}");
            List<Scene> atRandom = new ArrayList<>();
            try (Agents agents = Agents.start(server, "random", UNEVEN.length, number -> server.urlOf(number % 2));
                    Calls impatient = new Calls(agents, "partner/random", true, UNEVEN);
                    Calls patient = new Calls(agents, "patient/random", true, UNEVEN)) {
                Calls.sleep(8);
                Scene scene = watch("At random", impatient, () -> Calls.sleep(30));
                atRandom.addAll(List.of(scene, new Scene("At random, maxWait 1s", scene.from(), scene.to(), patient)));
            }
            try (Agents agents = Agents.start(server, "steady", UNEVEN.length, number -> server.urls());
                    Calls calls = new Calls(agents, "partner/steady", false, UNEVEN)) {
                Calls.sleep(8);
                Scene steady = watch("Steady", calls, () -> Calls.sleep(30));
                Scene moved = watch("Demand moves", calls, () -> {
                    calls.changeTo(REVERSED);
                    Calls.sleep(8);
                });
                return report(steady, moved, faults(server, calls), atRandom);
            }
        }
    }

    /** Each replica is killed in turn, so that one of the two is the decider. */
    private static List<Scene> faults(ControlPlane server, Calls calls) throws IOException, InterruptedException {
        Scene replica = watch("A replica killed", calls, () -> {
            for (int each = 0; each < 2; each++) {
                server.killReplica(each);
                Calls.sleep(8);
                server.startReplica(each);
                server.awaitReady(each);
                Calls.sleep(3);
            }
        });
        Scene postgres = watch("Postgres killed", calls, () -> {
            server.killPostgres();
            Calls.sleep(15);
            server.startPostgres();
            Calls.sleep(10);
        });
        Scene both = watch("Both replicas killed", calls, () -> {
            server.killReplica(0);
            server.killReplica(1);
            Calls.sleep(15);
            server.startReplica(0);
            server.startReplica(1);
            server.awaitReady(0);
            Calls.sleep(18);
        });
        return List.of(replica, postgres, both, watch("Afterwards", calls, () -> Calls.sleep(10)));
    }

    private static Report report(Scene steady, Scene moved, List<Scene> faults, List<Scene> atRandom) {
        List<Scene> scenes = new ArrayList<>(List.of(steady, moved));
        scenes.addAll(faults);
        List<Plot.Band> bands = scenes.subList(1, scenes.size() - 1).stream()
                .map(scene -> new Plot.Band(scene.name(), scene.from() - steady.from(), scene.to() - steady.from() - 1))
                .toList();
        int seconds = (int) (scenes.get(scenes.size() - 1).to() - steady.from());
        List<Plot.Point> points = IntStream.range(0, seconds)
                .mapToObj(second -> new Plot.Point(
                        second,
                        steady.calls()
                                .between(steady.from() + second, steady.from() + second + 1)
                                .size()))
                .toList();
        scenes.addAll(atRandom);

        List<Claim> claims = new ArrayList<>();
        claims.add(Claim.atLeast("At a steady pace, 95% of the limit is used", steady.perSecond(), 95));
        claims.add(Claim.atMost("The shares follow the demand", followed(moved), 2));
        scenes.forEach(scene -> claims.add(
                Claim.atMost(scene.name() + ": no second holds more than the limit", scene.busiestSecond(), LIMIT)));
        faults.forEach(scene ->
                claims.add(Claim.atLeast(scene.name() + ": calls go on in every second", scene.quietestSecond(), 50)));
        return new Report(
                new Table<>(scenes, Scene::name)
                        .row("Calls a second", Scene::perSecond)
                        .row("Busiest second", Scene::busiestSecond)
                        .row("Quietest second", Scene::quietestSecond),
                new Plot(
                        "A limit of 100 a second for a fleet that wants 165",
                        "Seconds",
                        bands,
                        List.of(new Plot.Panel(
                                "Calls a second",
                                Plot.Scale.LINEAR,
                                List.of(new Plot.Series("Eight instances", points, true))))),
                claims);
    }

    /** How long until the instance that wanted least, and now wants most, has made 18 of its fair 20 calls within a second. */
    private static Figure followed(Scene moved) {
        List<Double> times = moved.calls().between(moved.from(), moved.to()).stream()
                .filter(attempt -> attempt.instance() == UNEVEN.length - 1)
                .map(Calls.Attempt::time)
                .toList();
        return Figure.seconds(IntStream.range(17, times.size())
                .filter(last -> times.get(last) - times.get(last - 17) < 1)
                .mapToDouble(last -> times.get(last) - moved.from())
                .findFirst()
                .orElse(Double.NaN));
    }

    private static Scene watch(String name, Calls calls, Action action) throws IOException, InterruptedException {
        System.err.println("  " + name);
        double from = Calls.now();
        action.run();
        return new Scene(name, from, Calls.now(), calls);
    }

    private interface Action {
        void run() throws IOException, InterruptedException;
    }
}
