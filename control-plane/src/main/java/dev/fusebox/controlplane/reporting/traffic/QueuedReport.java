package dev.fusebox.controlplane.reporting.traffic;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.Report;
import java.time.Duration;
import java.time.Instant;

/**
 * A report that waits to be written. It is kept as bytes, which take a small part of the heap that the message would.
 *
 * @param until when its interval ended
 * @param late whether the agent had held it back
 * @param bytes an {@link AgentMessage} with the report
 */
record QueuedReport(
        ReportSource reporter, long number, long oldestNumber, Instant until, boolean late, ByteString bytes) {
    /** An agent may pause for half a second after a snapshot. */
    private static final long LATE_AFTER_MILLIS = 2000;

    private static final long LONGEST_MILLIS = Duration.ofDays(365).toMillis();
    private static final int OVERHEAD_BYTES = 150;

    static QueuedReport of(ReportSource reporter, Report report, ByteString bytes, Instant now) {
        return new QueuedReport(
                reporter,
                report.getNumber(),
                report.getOldestNumber(),
                before(now, report.getAgeMs()),
                report.getAgeMs() > LATE_AFTER_MILLIS,
                bytes);
    }

    static Instant before(Instant time, long millis) {
        return time.minusMillis(Math.max(0, Math.min(millis, LONGEST_MILLIS)));
    }

    /** Whether its agent sends it again unless it is told that it is stored. */
    boolean isNumbered() {
        return number > 0;
    }

    long heapBytes() {
        return (long) bytes.size() + OVERHEAD_BYTES;
    }

    Report report() {
        try {
            return AgentMessage.parseFrom(bytes).getReport();
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalStateException(e);
        }
    }
}
