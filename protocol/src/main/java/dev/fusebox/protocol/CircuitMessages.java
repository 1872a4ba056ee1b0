package dev.fusebox.protocol;

import static dev.fusebox.protocol.ReportedNumbers.count;
import static dev.fusebox.protocol.ReportedNumbers.decimal;
import static dev.fusebox.protocol.ReportedNumbers.millis;

import dev.fusebox.internal.breaker.BreakerReading.TrialCounts;
import dev.fusebox.internal.breaker.OutcomeHistory;
import dev.fusebox.internal.breaker.Outcomes;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.lease.CircuitReport;
import dev.fusebox.internal.lease.FleetVerdict;
import dev.fusebox.internal.lease.PoolRules;
import dev.fusebox.protocol.v1.PolicyVersion;
import java.util.Optional;

/** Maps the reports and verdicts of circuits to and from their messages. */
final class CircuitMessages {
    /** The largest window, and the most trials. */
    private static final int MOST_CALLS = 10_000;

    private CircuitMessages() {}

    static dev.fusebox.protocol.v1.CircuitReport toMessage(CircuitReport report) {
        TrialCounts trials = report.trials();
        var message = dev.fusebox.protocol.v1.CircuitReport.newBuilder()
                .setEndpoint(report.endpoint())
                .setGapMs(report.gap())
                .addAllRecent(
                        report.recent().stream().map(CircuitMessages::toMessage).toList())
                .setFollowing(report.following())
                .setTrialsStarted(trials.started())
                .setTrials(toMessage(new Outcomes(0, trials.calls(), trials.failures(), trials.slow())));
        Optional.ofNullable(report.rules()).map(CircuitMessages::toMessage).ifPresent(message::setRules);
        Optional.ofNullable(report.seen()).map(CircuitMessages::toMessage).ifPresent(message::setSeen);
        if (report.isFailing()) {
            message.setFailingForMs(report.failingFor());
        }
        if (report.idle() != CircuitReport.NEVER) {
            message.setIdleMs(report.idle());
        }
        return message.build();
    }

    static CircuitReport fromMessage(dev.fusebox.protocol.v1.CircuitReport message) {
        count("the number of recent outcomes", message.getRecentCount(), 0, OutcomeHistory.MAX_ENTRIES);
        int most = message.getRules().getWindowCalls() > 0 ? MOST_CALLS : Integer.MAX_VALUE;
        int started = count("trials_started", message.getTrialsStarted(), 0, MOST_CALLS);
        Outcomes trials = fromMessage(message.getTrials(), 0, started);
        return new CircuitReport(
                Texts.checkName("endpoint", message.getEndpoint()),
                message.hasRules() ? fromMessage(message.getRules()) : null,
                message.hasFailingForMs() ? millis("failing_for_ms", message.getFailingForMs()) : CircuitReport.NEVER,
                message.hasIdleMs() ? millis("idle_ms", message.getIdleMs()) : CircuitReport.NEVER,
                millis("gap_ms", message.getGapMs()),
                message.getRecentList().stream()
                        .map(outcomes -> fromMessage(outcomes, 1, most))
                        .toList(),
                message.hasSeen() ? fromMessage(message.getSeen()) : null,
                message.getFollowing(),
                new TrialCounts(started, trials.calls(), trials.failures(), trials.slow()));
    }

    static dev.fusebox.protocol.v1.FleetVerdict toMessage(FleetVerdict verdict) {
        var message = dev.fusebox.protocol.v1.FleetVerdict.newBuilder()
                .setEndpoint(verdict.endpoint())
                .setTerm(verdict.term())
                .setNumber(verdict.number())
                .setTrip(verdict.trip())
                .setRound(verdict.round())
                .setAgeMs(verdict.age())
                .setCoolDownLeftMs(verdict.coolDownLeft())
                .setReportEveryMs(verdict.reportEvery())
                .setTrials(verdict.trials());
        Optional.ofNullable(verdict.evidence())
                .ifPresent(evidence -> message.setEvidence(EvidenceMessages.toMessage(evidence)));
        return message.build();
    }

    static FleetVerdict fromMessage(dev.fusebox.protocol.v1.FleetVerdict message) {
        return new FleetVerdict(
                message.getEndpoint(),
                message.getTerm(),
                message.getNumber(),
                message.getTrip(),
                count("round", message.getRound(), 0, Integer.MAX_VALUE - 1),
                millis("age_ms", message.getAgeMs()),
                millis("cool_down_left_ms", message.getCoolDownLeftMs()),
                millis("report_every_ms", message.getReportEveryMs()),
                count("trials", message.getTrials(), 0, MOST_CALLS),
                message.hasEvidence() ? EvidenceMessages.fromMessage(message.getEvidence()) : null);
    }

    private static dev.fusebox.protocol.v1.Outcomes toMessage(Outcomes outcomes) {
        return dev.fusebox.protocol.v1.Outcomes.newBuilder()
                .setAgeMs(outcomes.ageMillis())
                .setCalls(outcomes.calls())
                .setFailures(outcomes.failures())
                .setSlowCalls(outcomes.slow())
                .build();
    }

    private static Outcomes fromMessage(dev.fusebox.protocol.v1.Outcomes message, int least, int most) {
        int calls = count("calls", message.getCalls(), least, most);
        return new Outcomes(
                millis("age_ms", message.getAgeMs()),
                calls,
                count("failures", message.getFailures(), 0, calls),
                count("slow_calls", message.getSlowCalls(), 0, calls));
    }

    private static dev.fusebox.protocol.v1.PoolRules toMessage(PoolRules rules) {
        return dev.fusebox.protocol.v1.PoolRules.newBuilder()
                .setPolicy(PolicyVersion.newBuilder().setName(rules.policy()).setVersion(rules.version()))
                .setWindowCalls(rules.windowCalls())
                .setWindowMs(rules.windowMillis())
                .setMinimumCalls(rules.minimumCalls())
                .setFailureRatePercent(rules.failureRatePercent())
                .setSlowRatePercent(rules.slowRatePercent())
                .setProbes(rules.probes())
                .setOpenForMs(rules.openFor())
                .setOpenForMultiplier(rules.openForMultiplier())
                .setOpenForMaxMs(rules.openForMax())
                .build();
    }

    private static PoolRules fromMessage(dev.fusebox.protocol.v1.PoolRules message) {
        return new PoolRules(
                Texts.checkName("policy", message.getPolicy().getName()),
                message.getPolicy().getVersion(),
                count("window_calls", message.getWindowCalls(), 0, MOST_CALLS),
                millis("window_ms", message.getWindowMs()),
                count("minimum_calls", message.getMinimumCalls(), 1, Integer.MAX_VALUE),
                decimal("failure_rate_percent", message.getFailureRatePercent(), 1, 100),
                decimal("slow_rate_percent", message.getSlowRatePercent(), 0, 100),
                count("probes", message.getProbes(), 1, MOST_CALLS),
                millis("open_for_ms", message.getOpenForMs()),
                decimal("open_for_multiplier", message.getOpenForMultiplier(), 1, 100),
                millis("open_for_max_ms", message.getOpenForMaxMs()));
    }
}
