package dev.fusebox.internal.traffic;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** What drills have done to one endpoint: each one's counts, and which of the latest bad attempts were theirs. Thread-safe. */
public final class DrillMeter {
    private final Map<String, DrillCounts> counts = new ConcurrentHashMap<>();

    /** A bit for each of the last 64 attempts that failed or were slow, the newest lowest. It is set if a drill was the cause. */
    private final AtomicLong blamed = new AtomicLong();

    public void count(String drillId, DrillCounts more) {
        counts.merge(drillId, more, DrillCounts::plus);
    }

    /** By the drill's id, since this was last asked. */
    public Map<String, DrillCounts> drain() {
        Map<String, DrillCounts> taken = new HashMap<>();
        counts.keySet().forEach(id -> taken.put(id, counts.remove(id)));
        return taken;
    }

    void blame(boolean drill) {
        blamed.updateAndGet(bits -> bits << 1 | (drill ? 1 : 0));
    }

    /** For a drill that begins: what went wrong before it would not have opened the breaker by itself. */
    public void blameAll() {
        blamed.set(-1);
    }

    /** Whether drills caused most of the newest so many. So a real outage during a small drill is not taken for it. */
    public boolean causedMostOf(long newest) {
        int judged = (int) Math.max(1, Math.min(Long.SIZE, newest));
        return 2 * Long.bitCount(blamed.get() << (Long.SIZE - judged)) > judged;
    }
}
