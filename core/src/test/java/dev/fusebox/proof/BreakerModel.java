package dev.fusebox.proof;

import static dev.fusebox.CircuitState.CLOSED;
import static dev.fusebox.CircuitState.HALF_OPEN;
import static dev.fusebox.CircuitState.OPEN;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.Verdict;
import dev.fusebox.internal.breaker.Evidence;
import dev.fusebox.internal.breaker.Transition.Cause;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleSupplier;

/**
 * The breaker as the manual describes it: lists, one thread, no timers, and everything counted afresh each time. It
 * shares no logic with the real one.
 */
final class BreakerModel {
    private static final Duration DEFAULT_PROBE_TIMEOUT = Duration.ofSeconds(60);

    /** A running call. It keeps the meaning of slow that applied when it began. */
    record Call(long number, Duration started, BreakerPolicy policy) {
        boolean isSlowAt(Duration now) {
            return policy.slowAfter().isPresent()
                    && now.minus(started).compareTo(policy.slowAfter().get()) > 0;
        }
    }

    private final List<Change> changes;
    private final DoubleSupplier random;
    private final WindowModel window = new WindowModel();
    /** The calls whose outcome will count. Every change of state forgets them. */
    private final List<Call> running = new ArrayList<>();

    private final Map<Call, Duration> deadlines = new HashMap<>();
    private final List<Outcome> trials = new ArrayList<>();
    private BreakerPolicy policy;
    private long version;
    private CircuitState state = CLOSED;
    private Duration now;
    private Duration since;
    private Duration coolDown = Duration.ZERO;
    private Duration rampUp = Duration.ZERO;
    private double rollAtOpening;
    private int failedRounds;
    private long calls;

    BreakerModel(BreakerPolicy policy, long version, Duration now, List<Change> changes, DoubleSupplier random) {
        this.policy = policy;
        this.version = version;
        this.now = now;
        this.since = now;
        this.changes = changes;
        this.random = random;
    }

    CircuitState state() {
        return state;
    }

    BreakerPolicy policy() {
        return policy;
    }

    /** Empty if it rejects the call. */
    Optional<Call> admit(boolean forcedClosed) {
        boolean rejectsNothing = forcedClosed || policy.observeOnly();
        boolean counts = switch (state) {
            case CLOSED -> rejectsNothing || random.getAsDouble() < admittedShare();
            case OPEN -> false;
            case HALF_OPEN -> running.size() + trials.size() < policy.probes();
        };
        Call call = new Call(calls++, now, policy);
        if (counts) {
            running.add(call);
            limit(call);
        }
        return counts || rejectsNothing ? Optional.of(call) : Optional.empty();
    }

    void complete(Call call, Verdict verdict) {
        if (!running.remove(call) || verdict.equals(Verdict.IGNORED)) {
            return;
        }
        Outcome outcome = new Outcome(now, !verdict.equals(Verdict.SUCCESS), call.isSlowAt(now));
        if (state == HALF_OPEN) {
            trials.add(outcome);
            judgeTrials();
        } else {
            window.outcomes.add(outcome);
            window.trim(policy, now);
            judgeWindow();
        }
    }

    /** Visits every moment on the way at which something happens by itself. */
    void advanceTo(Duration target) {
        while (true) {
            Call hung = firstTrialToHangBy(target);
            if (hung != null) {
                now = deadlines.get(hung);
                complete(hung, Verdict.FAILURE);
            } else if (state == OPEN && since.plus(coolDown).compareTo(target) <= 0) {
                now = since.plus(coolDown);
                enter(HALF_OPEN, Cause.COOL_DOWN_ENDED, null);
            } else {
                break;
            }
        }
        now = target;
        window.trim(policy, now);
    }

    void edit(BreakerPolicy newPolicy, long newVersion) {
        if (policy.windowTime().isPresent() != newPolicy.windowTime().isPresent()) {
            window.outcomes.clear();
        }
        policy = newPolicy;
        version = newVersion;
        running.forEach(this::limit);
        window.trim(policy, now);
        judgeTrials();
        if (state == OPEN) {
            coolDown = Collections.min(List.of(coolDown, coolDownOfPolicy()));
            if (since.plus(coolDown).compareTo(now) <= 0) {
                enter(HALF_OPEN, Cause.COOL_DOWN_ENDED, null);
            }
        }
    }

    void resumeAfterForceOpen() {
        enter(HALF_OPEN, Cause.FORCE_OPEN_ENDED, null);
    }

    void close(Cause cause, Evidence evidence) {
        enter(CLOSED, cause, evidence);
        failedRounds = 0;
        rampUp = cause == Cause.TRIALS_PASSED ? policy.rampUp() : Duration.ZERO;
    }

    /** A shorter ramp applies at once, and a longer one waits for the next recovery. */
    private double admittedShare() {
        Duration ramp = Collections.min(List.of(rampUp, policy.rampUp()));
        return ramp.isZero() ? 1 : (double) now.minus(since).toNanos() / ramp.toNanos();
    }

    /** An edit can only bring a trial's deadline nearer. */
    private void limit(Call call) {
        Duration deadline = now.plus(policy.probeTimeout().orElse(DEFAULT_PROBE_TIMEOUT));
        deadlines.merge(call, deadline, (old, given) -> Collections.min(List.of(old, given)));
    }

    private Call firstTrialToHangBy(Duration target) {
        return running.stream()
                .filter(call -> state == HALF_OPEN && deadlines.get(call).compareTo(target) <= 0)
                .min(Comparator.comparing(deadlines::get))
                .orElse(null);
    }

    private void judgeWindow() {
        Evidence evidence = Outcome.evidence(window.outcomes, policy);
        if (evidence.calls() >= policy.minimumCalls()) {
            breach(evidence).ifPresent(cause -> open(cause, evidence));
        }
    }

    /** After an edit that lowers {@code probes}, it does not wait for the trials beyond the new number. */
    private void judgeTrials() {
        if (trials.size() < policy.probes()) {
            return;
        }
        Evidence evidence = Outcome.evidence(trials, policy);
        if (breach(evidence).isPresent()) {
            failedRounds++;
            open(Cause.TRIALS_FAILED, evidence);
        } else {
            close(Cause.TRIALS_PASSED, evidence);
        }
    }

    private Optional<Cause> breach(Evidence evidence) {
        if (100 * evidence.failures() >= policy.failureRatePercent() * evidence.calls()) {
            return Optional.of(Cause.FAILURE_RATE);
        }
        if (policy.slowAfter().isPresent()
                && 100 * evidence.slowCalls() >= policy.slowRatePercent() * evidence.calls()) {
            return Optional.of(Cause.SLOW_RATE);
        }
        return Optional.empty();
    }

    private void open(Cause cause, Evidence evidence) {
        rollAtOpening = random.getAsDouble();
        coolDown = coolDownOfPolicy();
        enter(OPEN, cause, evidence);
    }

    private Duration coolDownOfPolicy() {
        double nanos = (double) policy.openFor().toNanos();
        for (int round = 0; round < failedRounds; round++) {
            nanos = Math.min(nanos * policy.openForMultiplier(), (double)
                    policy.openForMax().toNanos());
        }
        double spread = nanos * policy.openForJitterPercent() / 100;
        return Duration.ofNanos((long) (nanos - spread + 2 * spread * rollAtOpening));
    }

    private void enter(CircuitState next, Cause cause, Evidence evidence) {
        if (next != state) {
            changes.add(new Change(state, next, cause, version, evidence));
        }
        state = next;
        since = now;
        running.clear();
        trials.clear();
        window.outcomes.clear();
    }
}
