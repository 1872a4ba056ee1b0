package dev.fusebox.internal.link;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.fusebox.protocol.Wire;
import dev.fusebox.protocol.v1.Report;
import java.time.Duration;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The reports that the control plane has not yet stored. The newest go out at once. The backlog follows, oldest first, and
 * only as fast as the control plane confirms what it has, so that a fleet which comes back does not bury it. What is too
 * old, or does not fit, is replaced by a report which says that the time was lost.
 */
final class ReportBuffer {
    static final int MAX_BYTES = 4 << 20;
    static final int BACKLOG_BYTES_PER_CONFIRMATION = 256 << 10;
    /** A server that could not store a report says nothing. One that can does so within about ten seconds. */
    static final Duration RESEND_AFTER = Duration.ofSeconds(30);

    private enum Server {
        UNKNOWN,
        CONFIRMS,
        /** It takes any report for the newest, so the backlog waits for another. */
        NEVER_CONFIRMS
    }

    private record Interval(long since, long until) {
        Interval spanning(Interval other) {
            return new Interval(
                    since - other.since < 0 ? since : other.since, until - other.until > 0 ? until : other.until);
        }
    }

    private static final class Entry {
        final long number;
        final long made;
        final Interval interval;
        /** As bytes, which take a small part of the heap that the message would. */
        final ByteString report;

        boolean sentOnThisStream;
        long sentAt;

        Entry(long number, long made, Interval interval, Report report) {
            this.number = number;
            this.made = made;
            this.interval = interval;
            this.report = report.toByteString();
        }
    }

    private final NavigableMap<Long, Entry> entries = new TreeMap<>();
    private Server server = Server.UNKNOWN;
    private @Nullable Interval lost;
    private long lastNumber;
    /** Reports up to this number are the backlog. */
    private long backlogThrough;

    private long bytes;
    private long backlogAllowance;

    /** Ends an interval, which may have had no traffic. */
    void add(long since, long now, List<Report> parts) {
        backlogThrough = lastNumber;
        // With no confirmation to go by, one report of the backlog is tried in each interval.
        backlogAllowance = Math.max(backlogAllowance, 1);
        parts.forEach(part -> keep(new Interval(since, now), now, part));
        while (!entries.isEmpty() && isOverLimit(entries.firstEntry().getValue(), now)) {
            giveUp(entries.firstEntry().getValue());
        }
    }

    void lose(long since, long until) {
        Interval interval = new Interval(since, until);
        lost = lost == null ? interval : lost.spanning(interval);
    }

    /** Gives up the part of the backlog that is not on its way. */
    void giveUpBacklog() {
        List.copyOf(entries.headMap(backlogThrough, true).values()).stream()
                .filter(entry -> !entry.sentOnThisStream)
                .forEach(this::giveUp);
    }

    void newStream() {
        server = Server.UNKNOWN;
        if (entries.values().stream().anyMatch(entry -> entry.sentOnThisStream && entry.number > backlogThrough)) {
            // It may have been stored, and a server that never confirms would count it again.
            backlogThrough = lastNumber;
        }
        entries.values().forEach(entry -> entry.sentOnThisStream = false);
        backlogAllowance = BACKLOG_BYTES_PER_CONFIRMATION;
    }

    void welcomed(boolean confirmsReports) {
        server = confirmsReports ? Server.CONFIRMS : Server.NEVER_CONFIRMS;
        if (!confirmsReports) {
            List.copyOf(entries.values()).stream()
                    .filter(entry -> entry.sentOnThisStream)
                    .forEach(entry -> forget(entry.number));
        }
    }

    void stored(List<Long> numbers) {
        numbers.forEach(this::forget);
        backlogAllowance = BACKLOG_BYTES_PER_CONFIRMATION;
    }

    Optional<Report.Builder> next(long now) {
        if (lost != null && server == Server.CONFIRMS) {
            keep(lost, now, Report.newBuilder().setLost(true).build());
            lost = null;
        }
        return entries.tailMap(backlogThrough, false).values().stream()
                .filter(entry -> !entry.sentOnThisStream)
                .findFirst()
                .or(() -> nextOfBacklog(now))
                .map(entry -> send(entry, now));
    }

    private Optional<Entry> nextOfBacklog(long now) {
        if (server != Server.CONFIRMS || backlogAllowance <= 0) {
            return Optional.empty();
        }
        Optional<Entry> due = entries.values().stream()
                .filter(entry -> !entry.sentOnThisStream || now - entry.sentAt >= RESEND_AFTER.toNanos())
                .findFirst();
        due.ifPresent(entry -> backlogAllowance -= entry.report.size());
        return due;
    }

    private Report.Builder send(Entry entry, long now) {
        Report.Builder report = parse(entry.report)
                .setNumber(entry.number)
                .setOldestNumber(entries.firstKey())
                .setIntervalMs(Telemetry.millis(entry.interval.until() - entry.interval.since()))
                .setAgeMs(Telemetry.millis(now - entry.interval.until()));
        entry.sentOnThisStream = true;
        entry.sentAt = now;
        if (server == Server.NEVER_CONFIRMS) {
            forget(entry.number);
        }
        return report;
    }

    private void keep(Interval interval, long now, Report report) {
        Entry entry = new Entry(++lastNumber, now, interval, report);
        entries.put(entry.number, entry);
        bytes += entry.report.size();
    }

    private boolean isOverLimit(Entry oldest, long now) {
        // One more number may go to a report of lost time.
        return bytes > MAX_BYTES
                || lastNumber - oldest.number >= Wire.REPORTS_KEPT
                || now - oldest.made > Wire.REPORTS_KEPT_FOR.toNanos();
    }

    private void giveUp(Entry entry) {
        forget(entry.number);
        lose(entry.interval.since(), entry.interval.until());
    }

    private void forget(long number) {
        Entry entry = entries.remove(number);
        if (entry != null) {
            bytes -= entry.report.size();
        }
    }

    private static Report.Builder parse(ByteString report) {
        try {
            return Report.parseFrom(report).toBuilder();
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalStateException(e);
        }
    }
}
