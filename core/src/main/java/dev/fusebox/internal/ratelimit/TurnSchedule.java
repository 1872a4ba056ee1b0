package dev.fusebox.internal.ratelimit;

import dev.fusebox.DecisionScope;
import dev.fusebox.RateLimitPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Says when an attempt may start. Three things must allow it: the count in the last span, the pace that {@code burst} sets, and the
 * end of a pause. Times are in nanoseconds. Not thread-safe.
 */
final class TurnSchedule {
    /** A fleet's span is longer by this fraction, so that the limit also holds for an instance whose clock runs fast. */
    private static final int CLOCK_TOLERANCE = 1000;

    /** The turns that count, oldest first, and the end of a pause. */
    record History(List<TurnLog.Entry> turns, long pausedUntil) {}

    private final TurnLog log = new TurnLog();
    private int calls;
    private int burst;
    private long span;
    private boolean forFleet;
    private Share share = Share.WHOLE;

    /** Turns that have been given to calls which have not started yet. */
    private int claimed;

    /** When the turns so far would have been over, had they been evenly spaced. */
    private long paceDue;

    private long pausedUntil;
    private long now;
    private int turns;

    TurnSchedule(long now) {
        this.now = now;
        this.paceDue = now;
        this.pausedUntil = now;
    }

    void follow(RateLimitPolicy section) {
        long per = section.per().toNanos();
        calls = section.calls();
        burst = section.burst();
        forFleet = section.scope() == DecisionScope.FLEET;
        span = forFleet ? per + per / CLOCK_TOLERANCE : per;
    }

    void allow(Share given) {
        share = given;
    }

    /** Must come before the methods below. A caller may have read the clock just before another, so time can step back. */
    void moveTo(long time) {
        now += Math.max(0, time - now);
        turns = share.turns(calls, now);
        log.forget(now - span);
        // An edit to a faster pace does not leave the slower one's debt standing.
        paceDue = isPaced() ? now + Math.max(0, Math.min(paceDue - now, burstOfShare() * interval())) : now;
    }

    long now() {
        return now;
    }

    long span() {
        return span;
    }

    int turns() {
        return turns;
    }

    long used() {
        return log.total() + claimed;
    }

    /** With about one step for each second of the span. */
    TurnsInUse inUse() {
        long parts = Math.min(TurnsInUse.MAX_STEPS, ceilDiv(span, TimeUnit.SECONDS.toNanos(1)));
        long used = used();
        long inStep = Math.max(1, ceilDiv(used, parts));
        List<TurnsInUse.Step> steps = new ArrayList<>();
        for (long freed = 0; freed < used; freed += inStep) {
            long last = Math.min(freed + inStep, used) - 1;
            long lasts = (last < log.total() ? log.timeOf(last) - now : 0) + span;
            steps.add(new TurnsInUse.Step(
                    (int) Math.min(Integer.MAX_VALUE, used - freed), ceilDiv(lasts, TimeUnit.MILLISECONDS.toNanos(1))));
        }
        return TurnsInUse.of(steps);
    }

    long inNewestEntry() {
        return log.inNewestEntry();
    }

    /** How many attempts may start now. */
    long free() {
        if (pausedUntil - now > 0) {
            return 0;
        }
        long free = Math.max(0, turns - used());
        return isPaced() ? Math.min(free, burstOfShare() - ceilDiv(paceDue - now, interval())) : free;
    }

    /** How long until the turn of a call that has so many others before it. With no share, it hopes for one turn. */
    long waitBehind(int others) {
        int limit = Math.max(1, turns);
        long mustEnd = used() + others % limit - limit;
        long counted = mustEnd < 0 ? 0 : (mustEnd < log.total() ? log.timeOf(mustEnd) - now : 0) + span;
        long paused = Math.max(0, pausedUntil - now);
        int spans = others / limit;
        double wait = (double) Math.max(counted, paused) + (double) spans * span;
        double paced = isPaced() ? Math.max(paceDue - now, paused) + (others + 1.0 - burstOfShare()) * interval() : 0;
        return (long) Math.max(wait, paced);
    }

    /** For attempts that started at that time, or just before. */
    void take(long time, long count) {
        log.add(time, count, span);
        pace(count);
    }

    void giveBack(long takenAt) {
        log.remove(takenAt, span);
        pace(-1);
    }

    /** Returns when the pace will have made up for this turn. */
    long claim() {
        claimed++;
        pace(1);
        return paceDue;
    }

    /** Calls that waited leave no turn unused, so under a fleet's quota they get a moment to reach the dependency. */
    void startClaimed() {
        claimed--;
        log.add(forFleet ? now + span / TurnLog.PARTS : now, 1, span);
    }

    /** What the pace has made up for already is not given back, or it would be taken from a later turn's spacing. */
    void dropClaim(long pacedUntil) {
        claimed--;
        if (isPaced()) {
            paceDue -= Math.max(0, Math.min(interval(), pacedUntil - now));
        }
    }

    History history() {
        List<TurnLog.Entry> entries = new ArrayList<>(log.entries());
        entries.add(new TurnLog.Entry(now, claimed));
        return new History(entries, pausedUntil);
    }

    /** Leaves out so many of the oldest turns. The rest keep their times, so they count no longer than they would have. */
    void inherit(History history, long leftOut) {
        long toSkip = leftOut;
        for (TurnLog.Entry entry : history.turns()) {
            long count = entry.count() - toSkip;
            toSkip = Math.max(0, -count);
            if (count > 0) {
                log.add(entry.time(), count, span);
                if (isPaced()) {
                    long spacedUntil = entry.time() + Math.min(count, burstOfShare()) * interval();
                    paceDue += Math.max(0, spacedUntil - paceDue);
                }
            }
        }
        pause(history.pausedUntil() - now);
    }

    void pause(long nanos) {
        pausedUntil = now + Math.max(pausedUntil - now, nanos);
    }

    private void pace(long count) {
        if (isPaced()) {
            paceDue += count * interval();
        }
    }

    /** With a burst of the whole limit, the count alone decides. */
    private boolean isPaced() {
        return burst < calls && turns > 0;
    }

    private long burstOfShare() {
        return Math.max(1, (long) burst * turns / calls);
    }

    private long interval() {
        return ceilDiv(span, turns);
    }

    private static long ceilDiv(long dividend, long divisor) {
        return -Math.floorDiv(-dividend, divisor);
    }
}
