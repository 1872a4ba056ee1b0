package dev.fusebox.controlplane.reporting.traffic;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One circuit's calls under one policy version, over ten seconds, a minute or an hour.
 *
 * @param crowdedOut the rejections by a bulkhead or its queue
 * @param rateLimited the rejections by a rate limit
 * @param overRateLimit the attempts that were over a rate limit which only observes
 * @param openings how often a breaker opened, from closed or after its trials
 * @param recoveries how often a breaker's trials passed
 * @param exceptions failed attempts by class, for each of the rows that it was made from
 * @param highestRate the most calls a second in any one report
 * @param reportMillis how long a report covers
 * @param instances with {@code someInstances}, a lower bound on how many made the calls
 * @param instanceMillis the time that its reports cover, of all the instances together
 */
public record CallSlice(
        Instant since,
        Instant until,
        long calls,
        long successes,
        long failures,
        long crowdedOut,
        long rateLimited,
        long overRateLimit,
        long ignored,
        long retries,
        long openings,
        long recoveries,
        List<Map<String, Long>> exceptions,
        boolean idempotent,
        double highestRate,
        long reportMillis,
        int instances,
        List<String> someInstances,
        long instanceMillis,
        @Nullable String policy,
        @Nullable Long policyVersion) {

    public static long sum(List<CallSlice> slices, ToLongFunction<CallSlice> count) {
        return slices.stream().mapToLong(count).sum();
    }

    /** The names of their classes, the commonest first. */
    public static List<String> commonestExceptions(List<CallSlice> slices) {
        Map<String, Long> counts = slices.stream()
                .flatMap(slice -> slice.exceptions().stream())
                .flatMap(row -> row.entrySet().stream())
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Long::sum));
        return counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** All but those that a rate limit rejected, which never reach a breaker's window. */
    public long withinRateLimit() {
        return calls - rateLimited;
    }

    /** The calls that failed, or found the bulkhead full. */
    public long bad() {
        return failures + crowdedOut;
    }

    /** Those and the successes. */
    public long judged() {
        return successes + bad();
    }
}
