package dev.fusebox.experiments.rig;

import dev.fusebox.experiments.report.Figure;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** All that was measured in a span of one run. A request belongs to the moment at which it was due. */
public record Recording(String name, Span span, List<Answer> answers, List<Reading> readings) {

    public record Reading(Probe probe, double at, int level) {}

    public Recording during(Span part) {
        return new Recording(
                name,
                part,
                answers.stream().filter(answer -> part.contains(answer.due())).toList(),
                readings.stream().filter(reading -> part.contains(reading.at())).toList());
    }

    /** The share of a route's requests that went a certain way. */
    public Figure share(String route, Predicate<Answer> way) {
        return Figure.percent(
                (double) to(route).filter(way).count(), (double) to(route).count());
    }

    public Figure served(String route) {
        return share(route, Answer::served);
    }

    /** Of the requests that were served. */
    public Figure medianLatency(String route) {
        double[] millis = to(route)
                .filter(Answer::served)
                .mapToDouble(Answer::millis)
                .sorted()
                .toArray();
        return Figure.millis(millis.length == 0 ? Double.NaN : millis[millis.length / 2]);
    }

    public Figure peak(Probe probe) {
        return Figure.count(of(probe).mapToDouble(Reading::level).max().orElse(Double.NaN));
    }

    /** From the beginning of the span until a probe first reached a level. */
    public Figure timeUntil(Probe probe, int level) {
        double first = reaching(probe, level).mapToDouble(Reading::at).min().orElse(Double.NaN);
        return Figure.seconds(first - span.from());
    }

    /** The share of a probe's readings that reached a level. */
    public Figure shareOfTime(Probe probe, int level) {
        return Figure.percent(
                (double) reaching(probe, level).count(), (double) of(probe).count());
    }

    private Stream<Answer> to(String route) {
        return answers.stream().filter(answer -> answer.route().equals(route));
    }

    private Stream<Reading> of(Probe probe) {
        return readings.stream().filter(reading -> reading.probe().equals(probe));
    }

    private Stream<Reading> reaching(Probe probe, int level) {
        return of(probe).filter(reading -> reading.level() >= level);
    }
}
