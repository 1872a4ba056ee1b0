package dev.fusebox.experiments;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.Policy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.experiments.report.Claim;
import dev.fusebox.experiments.report.Figure;
import dev.fusebox.experiments.report.Plot;
import dev.fusebox.experiments.report.Report;
import dev.fusebox.experiments.report.Table;
import dev.fusebox.experiments.rig.Dependency;
import dev.fusebox.experiments.rig.Fault;
import dev.fusebox.experiments.rig.Probe;
import dev.fusebox.experiments.rig.Recording;
import dev.fusebox.experiments.rig.Rig;
import dev.fusebox.experiments.rig.Runs;
import dev.fusebox.experiments.rig.Scenario;
import dev.fusebox.experiments.rig.Setup;
import dev.fusebox.experiments.rig.Span;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** A dependency refuses 60% of its requests for a second as it loses instances, and later has a real outage. */
final class ScaleDownExperiment {
    private static final String STOCK = "stock";
    private static final Probe OPEN = Probe.breakerOpen(STOCK);
    // The healthy seconds before it earn the retry budget.
    private static final Span SCALE_DOWN = new Span(8, 9);
    private static final Span OUTAGE = new Span(14, 17);
    private static final Span UNTIL_OUTAGE = new Span(SCALE_DOWN.from(), 13);

    private static final RetryPolicy RETRY =
            RetryPolicy.builder().maxAttempts(5).build();
    private static final Setup NO_RETRIES = setup("No retries", RetryPolicy.disabled(), breaker());
    private static final Setup ATTEMPTS =
            setup("5 attempts, each counted", RETRY, breaker().counts(BreakerPolicy.Counts.ATTEMPTS));
    private static final Setup CALLS = setup("5 attempts", RETRY, breaker());
    private static final Setup DEFAULTS =
            setup("Every default", RetryPolicy.builder().build(), BreakerPolicy.builder());

    private ScaleDownExperiment() {}

    static Report run() throws IOException, InterruptedException {
        Runs runs = new Scenario(17, ScaleDownExperiment::layOut)
                .run(Setup.UNPROTECTED, NO_RETRIES, ATTEMPTS, CALLS, DEFAULTS);
        Table<Recording> table = runs.table()
                .row(
                        "Scale-down: breaker open after",
                        run -> run.during(UNTIL_OUTAGE).timeUntil(OPEN, 1))
                .row("Errors in the 5 s from its start", run -> errors(run.during(UNTIL_OUTAGE)))
                .row("Outage: breaker open after", run -> run.during(OUTAGE).timeUntil(OPEN, 1));
        Runs shown = runs.during(new Span(SCALE_DOWN.from() - 1, OUTAGE.to()));
        List<Plot.Panel> panels = List.of(
                shown.panel("Errors for callers (%)", ScaleDownExperiment::errors),
                shown.panel("Breaker (1 is open)", run -> run.peak(OPEN)));
        List<Plot.Band> bands = List.of(SCALE_DOWN.shaded("Scale-down"), OUTAGE.shaded("Outage"));
        Plot plot = new Plot("Scale-down: a false alarm, then a real outage", Runs.TIME_AXIS, bands, panels);
        return new Report(table, plot, claims(runs));
    }

    private static void layOut(Rig rig) throws IOException {
        Dependency stock = rig.dependency(STOCK, Fault.refuse(SCALE_DOWN, 60), Fault.refuse(OUTAGE, 100));
        rig.route(STOCK, 100, stock::fetch);
    }

    private static BreakerPolicy.Builder breaker() {
        return BreakerPolicy.builder().openFor(Duration.ofSeconds(3));
    }

    private static Setup setup(String name, RetryPolicy retry, BreakerPolicy.Builder breaker) {
        return new Setup(
                name,
                List.of(Policy.builder(STOCK, STOCK)
                        .breaker(breaker.build())
                        .retry(retry)
                        .build()));
    }

    private static Figure errors(Recording run) {
        return run.share(STOCK, answer -> !answer.served());
    }

    private static List<Claim> claims(Runs runs) {
        Runs scaleDown = runs.during(UNTIL_OUTAGE);
        Recording noRetries = scaleDown.of(NO_RETRIES);
        Recording calls = scaleDown.of(CALLS);
        Figure attemptsOpenAfter = scaleDown.of(ATTEMPTS).timeUntil(OPEN, 1);
        Figure outageOpensAfter = runs.of(CALLS).during(OUTAGE).timeUntil(OPEN, 1);
        return List.of(
                new Claim("Without Fusebox, callers get the 503s", errors(scaleDown.of(Setup.UNPROTECTED)), 6, 18),
                Claim.atMost("With no retries, the scale-down opens the breaker", noRetries.timeUntil(OPEN, 1), 1.5),
                Claim.atLeast("That false alarm multiplies the errors", errors(noRetries), 40),
                Claim.atMost("It also opens if each attempt counts", attemptsOpenAfter, 1.5),
                Claim.atMost("By default calls count, and it is never open", calls.shareOfTime(OPEN, 1), 0),
                Claim.atMost("Callers then see almost no errors", errors(calls), 3),
                Claim.atMost("A real outage still opens it", outageOpensAfter, 2),
                Claim.atMost(
                        "With every default, it is never open",
                        scaleDown.of(DEFAULTS).shareOfTime(OPEN, 1),
                        0),
                Claim.atMost(
                        "With every default, a real outage opens it",
                        runs.of(DEFAULTS).during(OUTAGE).timeUntil(OPEN, 1),
                        2));
    }
}
