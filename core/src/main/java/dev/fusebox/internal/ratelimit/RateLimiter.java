package dev.fusebox.internal.ratelimit;

import dev.fusebox.DecisionScope;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.time.Environment.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives out the turns of one rate limit, with a first-come queue. Times are in nanoseconds.
 *
 * <p>Why it is correct: the schedule is used only under the lock, and taking the lock first closes the batch and counts what was
 * taken from it. A batch holds only turns that were free when it opened, and none is opened while a call waits.
 */
public final class RateLimiter {
    /** A limiter that gives this many turns in one entry of its log is busy enough for a batch. */
    private static final int BUSY = 16;

    private static final long LONGEST_BATCH = Duration.ofMillis(10).toNanos();

    /** A share can grow by time alone, so a queue is looked at this often at least. */
    private static final long LONGEST_SLEEP = Duration.ofSeconds(1).toNanos();

    /**
     * How the limit stands.
     *
     * @param turns how many a span may hold now
     * @param used how many the last span holds
     * @param granted how many calls have had a turn so far
     * @param refused how many have not
     */
    public record Usage(int turns, long used, long granted, long refused) {}

    private final ReentrantLock lock = new ReentrantLock();
    private final Environment environment;
    private final TurnSchedule schedule;
    private final Set<TurnClaim> queue = new LinkedHashSet<>();
    private volatile @Nullable TurnBatch batch;
    private volatile RateLimitPolicy section;
    private volatile @Nullable LimitName fleetName;
    private Timer wakeUp = Timer.NONE;
    private long granted;
    private long refused;

    RateLimiter(RateLimitPolicy section, Environment environment) {
        this.environment = environment;
        this.section = section;
        this.schedule = new TurnSchedule(environment.nanos());
        schedule.follow(section);
    }

    public RateLimitPolicy section() {
        return section;
    }

    /** Null unless it is in use with {@code scope: fleet}. */
    public @Nullable LimitName fleetName() {
        return fleetName;
    }

    /** Takes a turn for an attempt that starts now. It allocates nothing. If it fails, {@link #enqueue} or {@link #refuse} follows. */
    public boolean tryTake(long now) {
        TurnBatch open = batch;
        return (open != null && open.tryTake(now)) || takeUnderLock(now);
    }

    /** As {@link #tryTake}, for all of so many turns or none. */
    public boolean tryTakeAll(int turns) {
        return locked(() -> queue.isEmpty() && schedule.free() >= turns && take(turns));
    }

    /** For attempts that have just started under another limiter. */
    public void takeAnyway(int turns) {
        change(() -> take(turns));
    }

    /** How long a call that joined the queue now would wait for so many turns. */
    public long waitFor(int turns) {
        return locked(() -> schedule.waitBehind(queue.size() + turns - 1));
    }

    /** For an attempt that has taken a turn at that time, and cannot start yet. */
    public TurnClaim postpone(long takenAt) {
        TurnClaim claim = new TurnClaim(this);
        change(() -> {
            schedule.giveBack(takenAt);
            hold(claim);
        });
        return claim;
    }

    /** Returns null if the call's turn is more than so long away. */
    public @Nullable TurnClaim enqueue(long maxWait) {
        TurnClaim claim = new TurnClaim(this);
        return locked(() -> schedule.waitBehind(queue.size()) <= maxWait && queue.add(claim)) ? claim : null;
    }

    /** Notes a call that got no turn, and returns how long it is until the next free one. */
    public long refuse() {
        return locked(() -> {
            refused++;
            return schedule.turns() == 0 ? schedule.span() : schedule.waitBehind(queue.size());
        });
    }

    public void pause(long nanos) {
        change(() -> schedule.pause(nanos));
    }

    public void allow(Share share) {
        change(() -> schedule.allow(share));
    }

    /** Calls that wait count as refused, since they too are demand that the share does not meet. */
    public Usage usage() {
        return locked(() -> new Usage(schedule.turns(), schedule.used(), granted, refused + queue.size()));
    }

    public TurnsInUse inUse() {
        return locked(schedule::inUse);
    }

    /** Takes new numbers, and keeps the turns that were taken. */
    void follow(LimitName name, RateLimitPolicy given) {
        change(() -> {
            section = given;
            fleetName = given.scope() == DecisionScope.FLEET ? name : null;
            schedule.follow(given);
            if (fleetName == null) {
                schedule.allow(Share.WHOLE);
            }
        });
    }

    /** For an endpoint that comes from that limiter: takes over its pause, and its turns but for so many of the oldest. */
    void inherit(RateLimiter old, long counted) {
        TurnSchedule.History history = old.locked(old.schedule::history);
        change(() -> schedule.inherit(history, counted));
    }

    /** No endpoint uses it any longer. Those who wait get their turns as before. */
    void retire() {
        fleetName = null;
    }

    void withdraw(TurnClaim claim) {
        if (locked(() -> {
            // A turn that comes just as the wait ends is in time.
            boolean due = !queue.isEmpty() && schedule.free() > 0 && isFirst(claim);
            return !due && queue.remove(claim);
        })) {
            claim.granted.complete(false);
        }
    }

    void settle(TurnClaim claim, boolean started) {
        change(() -> {
            if (claim.holdsTurn && started) {
                schedule.startClaimed();
            } else if (claim.holdsTurn) {
                schedule.dropClaim(claim.pacedUntil);
                granted--;
            }
            claim.holdsTurn = false;
        });
    }

    private boolean take(int turns) {
        if (turns > 0) {
            schedule.take(schedule.now(), turns);
            granted += turns;
        }
        return true;
    }

    private void hold(TurnClaim claim) {
        claim.pacedUntil = schedule.claim();
        claim.holdsTurn = true;
    }

    private boolean isFirst(TurnClaim claim) {
        return queue.stream().limit(schedule.free()).anyMatch(claim::equals);
    }

    private boolean takeUnderLock(long now) {
        lock.lock();
        try {
            long fromBatch = catchUp(now);
            long free = queue.isEmpty() ? schedule.free() : 0;
            if (free <= 0) {
                return false;
            }
            schedule.take(schedule.now(), 1);
            granted++;
            if (Math.max(fromBatch, schedule.inNewestEntry()) >= BUSY && free > BUSY * TurnBatch.STRIPES) {
                openBatch((free - 1) / TurnBatch.STRIPES);
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    private void openBatch(long turnsInEachStripe) {
        TurnBatch reused = batch;
        TurnBatch opened = reused != null ? reused : new TurnBatch();
        opened.open(turnsInEachStripe, schedule.now() + Math.min(LONGEST_BATCH, schedule.span() / TurnLog.PARTS));
        batch = opened;
    }

    /** Returns how many turns had been taken from the batch. */
    private long catchUp(long now) {
        TurnBatch open = batch;
        long taken = open == null ? 0 : open.close();
        if (open == null || taken == 0) {
            schedule.moveTo(now);
            return 0;
        }
        // The clock is read again, since another thread may have taken one of them after this one read it.
        long later = environment.nanos();
        // They are counted as of the batch's end, which may be long ago.
        schedule.moveTo(later + Math.min(0, open.until() - later));
        schedule.take(schedule.now(), taken);
        schedule.moveTo(later);
        granted += taken;
        return taken;
    }

    private void change(Runnable action) {
        locked(() -> {
            action.run();
            return true;
        });
    }

    /** Serves the queue afterwards, and unlocks before it wakes anyone. */
    private <T> T locked(Supplier<T> action) {
        T result;
        List<TurnClaim> served;
        lock.lock();
        try {
            catchUp(environment.nanos());
            result = action.get();
            served = serveQueue();
        } finally {
            lock.unlock();
        }
        served.forEach(claim -> claim.granted.complete(true));
        return result;
    }

    private List<TurnClaim> serveQueue() {
        wakeUp.cancel();
        wakeUp = Timer.NONE;
        if (queue.isEmpty()) {
            return List.of();
        }
        schedule.moveTo(schedule.now());
        List<TurnClaim> served = new ArrayList<>();
        for (Iterator<TurnClaim> waiting = queue.iterator(); waiting.hasNext() && schedule.free() > 0; ) {
            TurnClaim claim = waiting.next();
            waiting.remove();
            hold(claim);
            granted++;
            served.add(claim);
        }
        if (!queue.isEmpty()) {
            long sleep = schedule.turns() == 0 ? LONGEST_SLEEP : Math.min(LONGEST_SLEEP, schedule.waitBehind(0));
            wakeUp = wakeUpAfter(Math.max(1, sleep));
        }
        return served;
    }

    private Timer wakeUpAfter(long sleep) {
        try {
            return environment.schedule(sleep, () -> change(() -> {}));
        } catch (RuntimeException | Error noTimer) {
            // Throwing would strand the turns that were just given. Each waiter's own timer serves the queue too, if
            // later.
            return Timer.NONE;
        }
    }
}
