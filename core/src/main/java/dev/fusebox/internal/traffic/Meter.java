package dev.fusebox.internal.traffic;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** Counts and times every call of one endpoint: successes in lanes, and all that is rarer in shared counters. */
@SuppressWarnings("EnumOrdinal") // The ordinals index an array that never leaves this class.
public final class Meter {
    private final Lane sharedLane = new Lane(false);
    private final List<Lane> lanes = new CopyOnWriteArrayList<>(List.of(sharedLane));
    private final int[] drainedFromLanes = new int[Lane.CELLS];
    private final AtomicIntegerArray counters = new AtomicIntegerArray(Counter.values().length);
    private final AtomicIntegerArray failureLatency = new AtomicIntegerArray(Latencies.BUCKETS);
    private final Map<String, Long> exceptions = new ConcurrentHashMap<>();
    private volatile boolean idempotent;

    /** A lane for one writer at a time, which lasts as long as the meter. */
    public Lane newLane() {
        Lane lane = new Lane(true);
        lanes.add(lane);
        return lane;
    }

    public Lane sharedLane() {
        return sharedLane;
    }

    public void count(Counter counter) {
        counters.incrementAndGet(counter.ordinal());
    }

    public void attemptFailed(long nanos) {
        failureLatency.incrementAndGet(Latencies.bucketOf(nanos));
    }

    public void threw(Class<?> type) {
        exceptions.merge(type.getName(), 1L, Long::sum);
    }

    public void sawIdempotentCall() {
        if (!idempotent) {
            idempotent = true;
        }
    }

    /** How many calls have made a first attempt. It may wrap around. */
    public int callsSoFar() {
        return sumOfLanes(Lane.CALLS);
    }

    /** Everything since the last drain. Only one thread at a time may call it. */
    public Traffic drain(int peakConcurrency) {
        Map<Counter, Long> counts = new EnumMap<>(Counter.class);
        for (Counter counter : Counter.values()) {
            add(counts, counter, counters.getAndSet(counter.ordinal(), 0));
        }
        Map<Integer, Long> successes = new HashMap<>();
        Map<Integer, Long> failures = new HashMap<>();
        for (int bucket = 0; bucket < Latencies.BUCKETS; bucket++) {
            add(successes, bucket, drainLanes(bucket));
            add(failures, bucket, failureLatency.get(bucket) == 0 ? 0 : failureLatency.getAndSet(bucket, 0));
        }
        successes.values().forEach(count -> add(counts, Counter.SUCCESSES, count));
        add(counts, Counter.ATTEMPTS, drainLanes(Lane.CALLS) + counts.getOrDefault(Counter.RETRIES, 0L));
        boolean sawIdempotent = idempotent;
        idempotent = false;
        return new Traffic(counts, successes, failures, drainExceptions(), peakConcurrency, sawIdempotent);
    }

    private Map<String, Long> drainExceptions() {
        Map<String, Long> drained = new HashMap<>();
        exceptions.keySet().forEach(name -> drained.merge(name, exceptions.remove(name), Long::sum));
        return drained;
    }

    private long drainLanes(int cell) {
        int before = drainedFromLanes[cell];
        drainedFromLanes[cell] = sumOfLanes(cell);
        return Integer.toUnsignedLong(drainedFromLanes[cell] - before);
    }

    private int sumOfLanes(int cell) {
        int sum = 0;
        for (Lane lane : lanes) {
            sum += lane.read(cell);
        }
        return sum;
    }

    private static <K> void add(Map<K, Long> counts, K key, long count) {
        if (count != 0) {
            counts.merge(key, count, Long::sum);
        }
    }
}
