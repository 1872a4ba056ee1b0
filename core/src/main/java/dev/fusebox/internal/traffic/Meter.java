package dev.fusebox.internal.traffic;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts and times every call of one endpoint: successes in stripes, and all that is rarer in shared counters. */
@SuppressWarnings("EnumOrdinal") // The ordinals index an array that never leaves this class.
public final class Meter {
    private static final String BAD_RESULT = "(result)";

    private final List<CounterStripe> stripes = new CopyOnWriteArrayList<>();
    /** Like the stripe of failures, it takes a kilobyte that many endpoints never need. */
    private final AtomicReference<@Nullable CounterStripe> sharedStripe = new AtomicReference<>();

    private final AtomicReference<@Nullable CounterStripe> failureStripe = new AtomicReference<>();
    private final AtomicReference<@Nullable LatestFailures> latestFailures = new AtomicReference<>();
    private final AtomicReference<@Nullable DrillMeter> drills = new AtomicReference<>();
    private final AtomicLongArray counters = new AtomicLongArray(Counter.values().length);
    private final Map<String, Long> exceptions = new ConcurrentHashMap<>();
    private volatile boolean idempotent;
    private final AtomicInteger mostRunning = new AtomicInteger();
    private Totals drained = Totals.NONE;

    /** The highest counts that it has given, so that a retraction never makes one go down. Guarded by this. */
    private final Map<Counter, Long> shown = new EnumMap<>(Counter.class);

    /** A stripe for one writer at a time, which lasts as long as the meter. */
    public CounterStripe newStripe() {
        CounterStripe stripe = new CounterStripe(true);
        stripes.add(stripe);
        return stripe;
    }

    public CounterStripe sharedStripe() {
        return made(sharedStripe, () -> new CounterStripe(false));
    }

    public void count(Counter counter) {
        counters.incrementAndGet(counter.ordinal());
    }

    /** Takes back one count. For {@link Counter#ATTEMPTS}, that is a call's first attempt, which has turned out to be a retry. */
    public void retract(Counter counter) {
        counters.decrementAndGet(counter.ordinal());
    }

    /** For calls that take no slot of the endpoint's bulkhead. */
    public void sawRunning(int calls) {
        if (calls > mostRunning.get()) {
            mostRunning.accumulateAndGet(calls, Math::max);
        }
    }

    public void attemptFailed(long nanos) {
        made(failureStripe, () -> new CounterStripe(false)).took(nanos);
    }

    public void threw(Class<?> type) {
        exceptions.merge(type.getName(), 1L, Long::sum);
    }

    /** Notes a failure that the breaker counts, by the class of its exception, or null for a result that was judged bad. */
    public void heldAgainstBreaker(@Nullable Class<?> type) {
        made(latestFailures, LatestFailures::new).add(type == null ? BAD_RESULT : type.getName());
    }

    /** Of the newest so many of those since this was last asked, up to 64, how many were of each kind. */
    public Map<String, Long> takeLatestFailures(long newest) {
        LatestFailures latest = latestFailures.get();
        return latest == null ? Map.of() : latest.take(newest);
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
        CounterStripe shared = sharedStripe.get();
        long calls = counters.get(Counter.ATTEMPTS.ordinal()) + (shared == null ? 0 : shared.calls());
        for (CounterStripe stripe : stripes) {
            calls += stripe.calls();
        }
        return calls;
    }

    public synchronized Totals totals() {
        Histogram successes = Histogram.of(Stream.concat(stripes.stream(), Stream.ofNullable(sharedStripe.get()))
                .toList());
        Map<Counter, Long> counts = new EnumMap<>(Counter.class);
        for (Counter counter : Counter.values()) {
            counts.put(counter, counters.get(counter.ordinal()));
        }
        counts.put(Counter.SUCCESSES, successes.count());
        counts.put(
                Counter.ATTEMPTS,
                callsSoFar() + counts.getOrDefault(Counter.RETRIES, 0L) + counts.getOrDefault(Counter.HEDGES, 0L));
        counts.replaceAll((counter, count) -> shown.merge(counter, Math.max(0, count), Math::max));
        counts.values().removeIf(count -> count == 0);
        return new Totals(
                counts,
                successes,
                Histogram.of(Stream.ofNullable(failureStripe.get()).toList()));
    }

    /** Everything since the last drain. Only one thread at a time may call it. */
    public Traffic drain(int peakConcurrency) {
        Totals before = drained;
        drained = totals();
        boolean sawIdempotent = idempotent;
        idempotent = false;
        return drained.since(
                before, drainExceptions(), Math.max(peakConcurrency, mostRunning.getAndSet(0)), sawIdempotent);
    }

    private Map<String, Long> drainExceptions() {
        Map<String, Long> taken = new HashMap<>();
        exceptions.keySet().forEach(name -> taken.merge(name, exceptions.remove(name), Long::sum));
        return taken;
    }

    private static <T> T made(AtomicReference<@Nullable T> place, Supplier<T> maker) {
        T present = place.get();
        return present != null
                ? present
                : Objects.requireNonNull(place.updateAndGet(old -> old != null ? old : maker.get()));
    }
}
