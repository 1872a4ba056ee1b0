package dev.fusebox.internal.traffic;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts and times every call of one endpoint: in shared counts, and in a stripe for each slot that is busy. */
@SuppressWarnings("EnumOrdinal") // The ordinals index an array that never leaves this class.
public final class Meter {
    private static final String BAD_RESULT = "(result)";

    private final SparseCounts counters = new SparseCounts(Counter.values().length);
    private final LatencyCounts successes = new LatencyCounts();
    private final AtomicReference<List<CounterStripe>> stripes = new AtomicReference<>(List.of());
    private final AtomicReference<@Nullable FailureMeter> failures = new AtomicReference<>();
    private final AtomicReference<@Nullable DrillMeter> drills = new AtomicReference<>();
    private final AtomicInteger mostRunning = new AtomicInteger();
    private volatile boolean idempotent;
    private PackedTotals drained = PackedTotals.NONE;
    /** The highest counters that it has given, so that a retraction never makes one go down. Guarded by this. */
    private PackedTotals shown = PackedTotals.NONE;

    /** A stripe for one writer at a time, which lasts as long as the meter. */
    public CounterStripe newStripe() {
        CounterStripe stripe = new CounterStripe(this);
        stripes.updateAndGet(
                others -> Stream.concat(others.stream(), Stream.of(stripe)).toList());
        return stripe;
    }

    /** {@link Counter#ATTEMPTS} is for a call's first attempt only. */
    public void count(Counter counter) {
        counters.add(counter.ordinal(), 1);
    }

    /** Takes back one count. For {@link Counter#ATTEMPTS}, that is a call's first attempt, which has turned out to be a retry. */
    public void retract(Counter counter) {
        counters.add(counter.ordinal(), -1);
    }

    /** For calls that take no slot of the endpoint's bulkhead. */
    public void sawRunning(int calls) {
        if (calls > mostRunning.get()) {
            mostRunning.accumulateAndGet(calls, Math::max);
        }
    }

    public void attemptSucceeded(long nanos) {
        successes.add(nanos);
    }

    public void attemptFailed(long nanos) {
        made(failures, FailureMeter::new).latencies.add(nanos);
    }

    public void threw(Class<?> type) {
        made(failures, FailureMeter::new).threw(type);
    }

    /** Notes a failure that the breaker counts, by the class of its exception, or null for a result that was judged bad. */
    public void heldAgainstBreaker(@Nullable Class<?> type) {
        made(failures, FailureMeter::new).latest.add(type == null ? BAD_RESULT : type.getName());
    }

    /** Of the newest so many of those since this was last asked, up to 64, how many were of each kind. */
    public Map<String, Long> takeLatestFailures(long newest) {
        FailureMeter failed = failures.get();
        return failed == null ? Map.of() : failed.latest.take(newest);
    }

    public DrillMeter drills() {
        return made(drills, DrillMeter::new);
    }

    /** Null until a drill has reached the endpoint. */
    public @Nullable DrillMeter drillsIfAny() {
        return drills.get();
    }

    /** An attempt has failed or was slow, because of a drill or not. */
    public void blame(boolean drill) {
        if (drill || drills.get() != null) {
            drills().blame(drill);
        }
    }

    public void sawIdempotentCall() {
        if (!idempotent) {
            idempotent = true;
        }
    }

    /** How many calls have made a first attempt. */
    public long callsSoFar() {
        long calls = counters.get(Counter.ATTEMPTS.ordinal());
        for (CounterStripe stripe : stripes()) {
            calls += stripe.calls();
        }
        return calls;
    }

    public synchronized Totals totals() {
        Histogram succeeded = Histogram.of(successes, stripes());
        Map<Counter, Long> counts = new EnumMap<>(Counter.class);
        for (Counter counter : Counter.values()) {
            counts.put(counter, counters.get(counter.ordinal()));
        }
        counts.put(Counter.SUCCESSES, succeeded.count());
        counts.put(
                Counter.ATTEMPTS,
                callsSoFar() + counts.getOrDefault(Counter.RETRIES, 0L) + counts.getOrDefault(Counter.HEDGES, 0L));
        shown.unpack().counts().forEach((counter, count) -> counts.merge(counter, count, Math::max));
        counts.values().removeIf(count -> count <= 0);
        shown = PackedTotals.of(new Totals(counts, Histogram.EMPTY, Histogram.EMPTY));
        FailureMeter failed = failures.get();
        return new Totals(
                counts, succeeded, failed == null ? Histogram.EMPTY : Histogram.of(failed.latencies, List.of()));
    }

    /** Everything since the last drain. Only one thread at a time may call it. */
    public Traffic drain(int peakConcurrency) {
        Totals before = drained.unpack();
        Totals now = totals();
        drained = PackedTotals.of(now);
        boolean sawIdempotent = idempotent;
        idempotent = false;
        FailureMeter failed = failures.get();
        return now.since(
                before,
                failed == null ? Map.of() : failed.drainExceptions(),
                Math.max(peakConcurrency, mostRunning.getAndSet(0)),
                sawIdempotent);
    }

    private List<CounterStripe> stripes() {
        return Objects.requireNonNull(stripes.get());
    }

    private static <T> T made(AtomicReference<@Nullable T> place, Supplier<T> maker) {
        T present = place.get();
        return present != null
                ? present
                : Objects.requireNonNull(place.updateAndGet(old -> old != null ? old : maker.get()));
    }
}
