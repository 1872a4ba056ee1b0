package dev.fusebox.benchmarks.fleet;

import dev.fusebox.protocol.v1.AgentMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Like the real agent, it makes reports whether or not it has a stream, and keeps each until the server confirms it. */
final class SimulatedReports {
    private static final Duration RESEND_AFTER = Duration.ofSeconds(30);
    private static final Duration HALF_A_TICK = Duration.ofMillis(250);

    private static final class Entry {
        final long number;
        final long since;
        final long until;
        boolean sent;
        long sentAt;

        Entry(long number, long since, long until) {
            this.number = number;
            this.since = since;
            this.until = until;
        }
    }

    private final String service;
    private final List<Entry> unconfirmed = new ArrayList<>();
    private long interval;
    private long lastReport;
    private long lastNumber;
    private boolean welcomed;

    SimulatedReports(String service) {
        this.service = service;
    }

    /** The agents of a real fleet did not all start within seconds, so the first interval is a random part over. */
    void welcomed(long intervalMillis, long now) {
        boolean first = interval == 0;
        interval = TimeUnit.MILLISECONDS.toNanos(intervalMillis);
        welcomed = true;
        if (first) {
            lastReport = now - ThreadLocalRandom.current().nextLong(interval);
        }
    }

    void newStream() {
        welcomed = false;
        unconfirmed.forEach(entry -> entry.sent = false);
    }

    void tick(long now) {
        if (interval > 0 && now - lastReport >= interval - HALF_A_TICK.toNanos()) {
            unconfirmed.add(new Entry(++lastNumber, lastReport, now));
            lastReport = now;
        }
    }

    void stored(List<Long> numbers) {
        unconfirmed.removeIf(entry -> numbers.contains(entry.number));
    }

    boolean hasUnconfirmedFrom(long time) {
        return !unconfirmed.isEmpty() && unconfirmed.get(0).until - time < 0;
    }

    /** The newest goes at once, and the backlog once the server has said that it confirms reports. */
    void sendDue(long now, Consumer<AgentMessage> stream) {
        for (Entry entry : unconfirmed) {
            boolean due = !entry.sent || now - entry.sentAt >= RESEND_AFTER.toNanos();
            if (due && (welcomed || entry.number == lastNumber)) {
                entry.sent = true;
                entry.sentAt = now;
                stream.accept(AgentMessage.newBuilder()
                        .setReport(Messages.report(service, TimeUnit.NANOSECONDS.toMillis(entry.until - entry.since))
                                .setNumber(entry.number)
                                .setOldestNumber(unconfirmed.get(0).number)
                                .setAgeMs(TimeUnit.NANOSECONDS.toMillis(now - entry.until)))
                        .build());
            }
        }
    }
}
