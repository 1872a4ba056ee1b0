package dev.fusebox.experiments;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.Policy;
import dev.fusebox.TimeoutPolicy;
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

/** A calls B, B calls C, and C hangs. The load is A, and the service is B. */
final class CascadeExperiment {
    private static final String C = "c";
    private static final String NEEDS_C = "dependent";
    private static final String OTHER = "independent";
    private static final Span HANG = new Span(3, 13);
    private static final Span AFTERWARDS = new Span(17, 19);
    private static final Setup PROTECTED = new Setup("With Fusebox", List.of(policy()));

    private CascadeExperiment() {}

    static Report run() throws IOException, InterruptedException {
        Runs runs = new Scenario(19, CascadeExperiment::layOut).run(Setup.UNPROTECTED, PROTECTED);
        Table<Recording> table = runs.during(HANG)
                .table()
                .row("Most threads busy", run -> run.peak(Probe.BUSY_THREADS))
                .row("All threads taken after", run -> run.timeUntil(Probe.BUSY_THREADS, Rig.THREADS))
                .row("Breaker open after", run -> run.timeUntil(Probe.breakerOpen(C), 1))
                .row("Requests that need C, served", run -> run.served(NEEDS_C))
                .row("Median latency of those served", run -> run.medianLatency(NEEDS_C))
                .row("Other requests, served", run -> run.served(OTHER));
        List<Plot.Panel> panels = List.of(
                runs.panel("Busy threads of B", run -> run.peak(Probe.BUSY_THREADS)),
                runs.panel("Other requests served (%)", run -> run.served(OTHER)));
        Plot plot =
                new Plot("Cascade: B calls C, and C hangs", Runs.TIME_AXIS, List.of(HANG.shaded("C hangs")), panels);
        return new Report(table, plot, claims(runs));
    }

    private static void layOut(Rig rig) throws IOException {
        Dependency c = rig.dependency(C, Fault.hang(HANG));
        rig.route(NEEDS_C, 200, () -> c.fetchOr("fallback"));
        rig.route(OTHER, 20, () -> "local");
    }

    private static Policy policy() {
        return Policy.builder(C, C)
                .timeout(TimeoutPolicy.builder()
                        .perAttempt(Duration.ofMillis(250))
                        .build())
                .breaker(BreakerPolicy.builder().openFor(Duration.ofSeconds(2)).build())
                .build();
    }

    private static List<Claim> claims(Runs runs) {
        Recording without = runs.of(Setup.UNPROTECTED).during(HANG);
        Recording with = runs.of(PROTECTED).during(HANG);
        Figure exhaustedAfter = without.timeUntil(Probe.BUSY_THREADS, Rig.THREADS);
        Figure timeExhausted = with.shareOfTime(Probe.BUSY_THREADS, Rig.THREADS);
        Figure recovered = runs.of(PROTECTED).during(AFTERWARDS).share(NEEDS_C, answer -> answer.says(C));
        // A caller waits 2 s, so the requests of the hang's last 2 s may be served even without Fusebox.
        return List.of(
                new Claim("Without Fusebox, B's threads are gone in about 0.5 s", exhaustedAfter, 0.25, 1),
                Claim.atMost("Without Fusebox, few of the other requests are served", without.served(OTHER), 35),
                Claim.atMost("With Fusebox, B is out of threads for next to none of the hang", timeExhausted, 5),
                Claim.atLeast("With Fusebox, the other requests are served", with.served(OTHER), 99),
                Claim.atLeast("With Fusebox, so are those that need C", with.served(NEEDS_C), 99),
                Claim.atMost(
                        "The open breaker answers sooner than a healthy C",
                        with.medianLatency(NEEDS_C),
                        Rig.DEPENDENCY_MILLIS / 2.0),
                Claim.atLeast("Once C is back, its answers reach the callers again", recovered, 90));
    }
}
