package dev.fusebox.experiments.adaptive;

import dev.fusebox.experiments.adaptive.Scene.Caller;
import dev.fusebox.experiments.adaptive.Scene.Target;
import dev.fusebox.experiments.rig.Span;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The scenes. Unless one says otherwise, 20 workers need 100 ms for a call, and a call times out after a second. */
final class Scenes {
    private static final double FOR_GOOD = Double.POSITIVE_INFINITY;
    private static final List<Caller> ONE = List.of(new Caller(0, FOR_GOOD, 1));

    static final Scene CAPACITY_HALVES = alone(
            "Capacity halves, then returns",
            Target.GOOD_CALLS,
            List.of(new Stage(0, 20, 0.1, 180), new Stage(20, 10, 0.1, 180), new Stage(45, 20, 0.1, 180)),
            new Span(25, 35),
            new Span(25, 45),
            new Span(50, 60),
            new Span(50, 70));

    static final Scene BURSTS = bursts("Bursts of 5 times the mean", 20, 180, 1, 300);

    private Scenes() {}

    static List<Scene> all() {
        return List.of(
                CAPACITY_HALVES,
                BURSTS,
                overloadForAnHour(),
                alone(
                        "Starting overloaded",
                        Target.GOOD_CALLS,
                        List.of(new Stage(0, 20, 0.1, 400)),
                        new Span(10, 20),
                        new Span(10, 120)),
                latencyDoubles("Latency doubles for good", 150),
                latencyDoubles("The same, in an overload", 300),
                mixed("One in five 50 times faster", 1 / 50.0),
                mixed("One in five 50 times slower", 50),
                alone(
                        "Every call hangs",
                        Target.MINIMUM,
                        List.of(new Stage(0, 20, 0.1, 150), new Stage(20, 0, 0.1, 150)),
                        new Span(20, 23)),
                many("20 callers, one late", index -> Stream.of(new Caller(index == 0 ? 60 : 0, FOR_GOOD, 0.05)), 90),
                many("20 callers, each replaced in turn", Scenes::replaced, 260));
    }

    /** These go beyond what the limit is held to. */
    static List<Scene> harder() {
        List<Caller> equal = Collections.nCopies(20, new Caller(0, FOR_GOOD, 0.05));
        List<Stage> slower =
                List.of(new Stage(0, 100, 0.1, 700), new Stage(20, 100, 0.1, 2000), new Stage(60, 200, 0.2, 2000));
        return List.of(
                many(
                        "20 callers, one with half the calls",
                        index -> Stream.of(new Caller(0, FOR_GOOD, index == 0 ? 0.5 : 0.5 / 19)),
                        120),
                new Scene(
                        "20 callers start overloaded",
                        Target.FAIR_PARTS,
                        List.of(new Stage(0, 100, 0.1, 3000)),
                        1,
                        1,
                        equal,
                        List.of(new Span(40, 104))),
                new Scene(
                        "20 callers, and latency doubles",
                        Target.FAIR_PARTS,
                        slower,
                        1,
                        1,
                        equal,
                        List.of(new Span(70, 134))),
                alone(
                        "Latency rises by 30%, in an overload",
                        Target.GOOD_CALLS,
                        List.of(
                                new Stage(0, 100, 0.1, 700),
                                new Stage(20, 100, 0.1, 1500),
                                new Stage(40, 130, 0.13, 1500)),
                        new Span(45, 55)),
                bursts("Bursts briefly above capacity", 47.4, 300, 0.5, 300));
    }

    /** One burst every ten seconds. */
    static Scene bursts(String name, double quiet, double burst, double length, int seconds) {
        List<Stage> stages = IntStream.range(0, seconds / 10)
                .boxed()
                .flatMap(round -> Stream.of(
                        new Stage(10 * round, 20, 0.1, quiet),
                        new Stage(10 * round + 7, 20, 0.1, burst),
                        new Stage(10 * round + 7 + length, 20, 0.1, quiet)))
                .toList();
        return alone(name, Target.NO_REJECTIONS, stages, new Span(0, seconds));
    }

    private static Scene overloadForAnHour() {
        Span[] tenths = IntStream.range(0, 10)
                .mapToObj(part -> new Span(25 + 360 * part, 25 + 360 * (part + 1)))
                .toArray(Span[]::new);
        return alone(
                "Overload for an hour",
                Target.GOOD_CALLS,
                List.of(new Stage(0, 20, 0.1, 150), new Stage(20, 20, 0.1, 400)),
                tenths);
    }

    private static Scene latencyDoubles(String name, double offered) {
        List<Stage> stages =
                List.of(new Stage(0, 20, 0.1, 150), new Stage(20, 20, 0.1, offered), new Stage(40, 40, 0.2, offered));
        return alone(name, Target.GOOD_CALLS, stages, new Span(45, 55), new Span(45, 120));
    }

    /** Healthy, and then overloaded by half. The slow calls need a longer timeout. */
    private static Scene mixed(String name, double oddFactor) {
        List<Stage> stages = List.of(new Stage(0, 20, 0.1, 150), new Stage(60, 20, 0.1, 300));
        return new Scene(
                name, Target.GOOD_CALLS, stages, oddFactor, 5, ONE, List.of(new Span(0, 60), new Span(70, 300)));
    }

    /** They offer twice what 100 workers can serve. */
    private static Scene many(String name, IntFunction<Stream<Caller>> callers, double judgedFrom) {
        return new Scene(
                name,
                Target.FAIR_PARTS,
                List.of(new Stage(0, 100, 0.1, 700), new Stage(20, 100, 0.1, 2000)),
                1,
                1,
                IntStream.range(0, 20)
                        .mapToObj(callers)
                        .flatMap(Function.identity())
                        .toList(),
                List.of(new Span(judgedFrom, judgedFrom + 64)));
    }

    private static Stream<Caller> replaced(int index) {
        double at = 40 + 10 * index;
        return Stream.of(new Caller(0, at, 0.05), new Caller(at, FOR_GOOD, 0.05));
    }

    private static Scene alone(String name, Target target, List<Stage> stages, Span... judged) {
        return new Scene(name, target, stages, 1, 1, ONE, List.of(judged));
    }
}
