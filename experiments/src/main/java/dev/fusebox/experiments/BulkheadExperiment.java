package dev.fusebox.experiments;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.Policy;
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
import java.util.List;

/** A shop's threads serve three dependencies, and one hangs. The only protection is a bulkhead for each. */
final class BulkheadExperiment {
    private static final String PAYMENTS = "payments";
    private static final String CATALOG = "catalog";
    private static final String RECOMMENDATIONS = "recommendations";
    private static final String PAGE = "page";
    private static final Probe HELD = Probe.threadsHeldBy(RECOMMENDATIONS);
    private static final Span HANG = new Span(3, 13);
    private static final Setup PROTECTED = new Setup(
            "With Fusebox", List.of(bulkhead(PAYMENTS, 40), bulkhead(CATALOG, 40), bulkhead(RECOMMENDATIONS, 20)));

    private BulkheadExperiment() {}

    static Report run() throws IOException, InterruptedException {
        Runs runs = new Scenario(17, BulkheadExperiment::layOut).run(Setup.UNPROTECTED, PROTECTED);
        Table<Recording> table = runs.during(HANG)
                .table()
                .row("Most threads held by recommendations", run -> run.peak(HELD))
                .row("Payments served", run -> run.served(PAYMENTS))
                .row("Median latency of those served", run -> run.medianLatency(PAYMENTS))
                .row("Catalog requests served", run -> run.served(CATALOG))
                .row("Pages served", run -> run.served(PAGE))
                .row("Pages served without recommendations", BulkheadExperiment::barePages);
        List<Plot.Panel> panels = List.of(
                runs.panel("Threads in recommendations", run -> run.peak(HELD)),
                runs.panel("Payments served (%)", run -> run.served(PAYMENTS)),
                runs.panel("Pages served (%)", run -> run.served(PAGE)));
        List<Plot.Band> bands = List.of(HANG.shaded("Recommendations hang"));
        Plot plot = new Plot("Bulkhead: one of three dependencies hangs", Runs.TIME_AXIS, bands, panels);
        return new Report(table, plot, claims(runs.during(HANG)));
    }

    private static void layOut(Rig rig) throws IOException {
        Dependency payments = rig.dependency(PAYMENTS);
        Dependency catalog = rig.dependency(CATALOG);
        Dependency recommendations = rig.dependency(RECOMMENDATIONS, Fault.hang(HANG));
        rig.route(PAYMENTS, 40, payments::fetch);
        rig.route(CATALOG, 40, catalog::fetch);
        rig.route(PAGE, 80, () -> catalog.fetch() + recommendations.fetchOr(""));
    }

    private static Policy bulkhead(String dependency, int threads) {
        return Policy.builder(dependency, dependency)
                .bulkhead(BulkheadPolicy.builder(threads).build())
                .build();
    }

    private static Figure barePages(Recording run) {
        return run.share(PAGE, answer -> answer.says(CATALOG));
    }

    private static List<Claim> claims(Runs hang) {
        Recording without = hang.of(Setup.UNPROTECTED);
        Recording with = hang.of(PROTECTED);
        // Even without Fusebox, requests are served until the threads are gone, and again for the hang's last 2 s.
        return List.of(
                Claim.atLeast("Without Fusebox, recommendations take every thread", without.peak(HELD), Rig.THREADS),
                Claim.atMost("Without Fusebox, most payments go unserved", without.served(PAYMENTS), 45),
                Claim.atMost("Without Fusebox, so do most catalog requests", without.served(CATALOG), 45),
                new Claim("With Fusebox, recommendations fill their bulkhead and no more", with.peak(HELD), 20, 20),
                Claim.atLeast("With Fusebox, payments are served", with.served(PAYMENTS), 98),
                Claim.atMost(
                        "With Fusebox, payments do not queue", with.medianLatency(PAYMENTS), 2 * Rig.DEPENDENCY_MILLIS),
                Claim.atLeast("With Fusebox, catalog requests are served", with.served(CATALOG), 98),
                Claim.atLeast("With Fusebox, the page renders without recommendations", barePages(with), 90));
    }
}
