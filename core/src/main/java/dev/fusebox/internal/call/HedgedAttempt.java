package dev.fusebox.internal.call;

import dev.fusebox.internal.attempt.Attempt;
import dev.fusebox.internal.attempt.AttemptHandle;
import dev.fusebox.internal.attempt.HedgeAdmission;
import dev.fusebox.internal.attempt.Outcome;
import dev.fusebox.internal.attempt.Race;
import dev.fusebox.internal.hedge.HedgeStage;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.traffic.Counter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An attempt that gets a second beside it if it is slow. To its call the two are one attempt, with one outcome. */
@SuppressWarnings("ReferenceEquality") // Handles are told apart by identity.
final class HedgedAttempt {
    private final AsyncCall call;
    private final HedgeStage stage;
    private final AttemptHandle first;
    private final long started;
    private final Race race;
    private volatile Environment.Timer timer = Environment.Timer.NONE;

    HedgedAttempt(AsyncCall call, HedgeStage stage, AttemptHandle first, long started) {
        this.call = call;
        this.stage = stage;
        this.first = first;
        this.started = started;
        this.race = new Race(first);
    }

    void start(Attempt attempt, @Nullable Outcome previous) {
        if (first.number() == 1) {
            stage.callStarted();
        }
        long delay = stage.delay();
        if (delay != HedgeStage.NEVER) {
            timer = call.endpoint.environment.schedule(delay, () -> call.later(this::hedge));
        }
        new AsyncAttempt(call, attempt, first, previous, this::ended).start();
    }

    /** For a caller that has gone. The first attempt is its call's to cancel. */
    void cancelHedge() {
        AttemptHandle hedge = race.hedge();
        if (hedge != null) {
            hedge.cancel();
        }
    }

    private void hedge() {
        Attempt attempt = race.admitHedge(
                () -> call.isCancelled()
                        ? null
                        : HedgeAdmission.request(call.endpoint, call.options, first.number(), call.started),
                call.nesting);
        if (attempt != null) {
            call.events.hedged(attempt);
            if (call.isCancelled()) {
                cancelHedge();
            }
            new AsyncAttempt(call, attempt, Objects.requireNonNull(race.hedge()), null, this::ended).start();
        }
    }

    private void ended(AttemptHandle handle, @Nullable Object outcome) {
        if (!race.isDecidedBy(handle)) {
            Outcome.discard(outcome);
            return;
        }
        timer.cancel();
        boolean succeeded = !(outcome instanceof Outcome other) || other.ending() == Counter.SUCCESSES;
        if (succeeded || race.hedge() != null) {
            stage.took(call.endpoint.environment.nanos() - started);
        }
        if (succeeded && handle != first) {
            call.endpoint.count(Counter.HEDGE_WINS);
            call.events.hedgeWon(call.endpoint.currentPipeline(), first.number());
        }
        call.ended(handle, outcome);
    }
}
