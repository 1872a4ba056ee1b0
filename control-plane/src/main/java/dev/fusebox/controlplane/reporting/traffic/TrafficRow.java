package dev.fusebox.controlplane.reporting.traffic;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of any {@link Tier}. Its time is when it, or the last of its parts, was written or, if it came late, would have been. */
public record TrafficRow(Key key, Instant time, MergedReports merged) {
    public record Key(
            String service,
            String endpoint,
            @Nullable String policy,
            @Nullable Long policyVersion) {
        public CircuitName circuit() {
            return new CircuitName(service, endpoint);
        }
    }

    TrafficRow plus(TrafficRow other) {
        return new TrafficRow(key, time.isAfter(other.time) ? time : other.time, merged.plus(other.merged));
    }

    /** A span of time leaves its start out and takes its end in. */
    boolean isWithin(Instant after, Instant through) {
        return time.isAfter(after) && !time.isAfter(through);
    }
}
