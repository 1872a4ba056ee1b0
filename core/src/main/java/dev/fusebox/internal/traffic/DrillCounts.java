package dev.fusebox.internal.traffic;

/**
 * What one drill has done to some calls.
 *
 * @param calls those with an attempt that it hit
 * @param failed those of them that ended in its failure, or in a timeout after its delay
 * @param fallbacks those of the failed that a fallback served
 */
public record DrillCounts(long calls, long failed, long fallbacks) {
    public static final DrillCounts PASSED = new DrillCounts(1, 0, 0);
    public static final DrillCounts FAILED = new DrillCounts(1, 1, 0);
    public static final DrillCounts FALLBACK = new DrillCounts(0, 0, 1);

    public DrillCounts plus(DrillCounts other) {
        return new DrillCounts(calls + other.calls, failed + other.failed, fallbacks + other.fallbacks);
    }
}
