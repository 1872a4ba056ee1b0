package dev.fusebox.controlplane.delivery.lease;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.decider.Announcement;
import dev.fusebox.internal.decider.Instance;
import dev.fusebox.internal.lease.LeaseRequests;
import dev.fusebox.internal.lease.Leases;
import dev.fusebox.protocol.LeaseMessages;
import jakarta.inject.Singleton;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Carries messages between the decider and the other replicas, in unlogged tables. Requests and leases travel as the protocol's
 * messages, so replicas of two releases understand each other as they do their agents. Used by one thread.
 */
@Singleton
class LeaseMail {
    /** The decider's leases for one agent. */
    record Delivery(Instance instance, Leases leases) {}

    /** What the decider has sent to this replica, so many milliseconds ago. */
    record Replies(List<Delivery> deliveries, List<Announcement> announcements, long age) {}

    @SuppressWarnings("ArrayRecordComponent") // Only written and read.
    record PackedNews(
            UUID replica, Instance instance, byte @Nullable [] requests, long lastSentAt, boolean saidGoodbye) {}

    @SuppressWarnings("ArrayRecordComponent")
    record PackedDelivery(Instance instance, byte[] leases) {}

    @SuppressWarnings("ArrayRecordComponent")
    record PackedAnnouncement(String service, byte[] verdict, Map<String, Integer> trials) {}

    record Body(List<PackedDelivery> deliveries, List<PackedAnnouncement> announcements) {}

    record Reply(long number, @Nullable UUID recipient, Body body, long age) {}

    record Request(List<PackedNews> body, Instant sentAt, boolean recent) {}

    private final Sql sql;
    private long termRead;
    private long numberRead;
    private long numberSent;

    LeaseMail(Sql sql) {
        this.sql = sql;
    }

    void sendToDecider(List<AgentNews> news) {
        sql.updatePromptly(
                "insert into lease_request values (clock_timestamp(), ?::jsonb)",
                news.stream().map(LeaseMail::pack).toList());
    }

    /** What has waited for a decider is left out, since a new one has every agent report again. */
    List<AgentNews> takeRequests() {
        String query = """
                delete from lease_request returning body, sent_at as "sentAt", sent_at > now() - interval '5 seconds' as recent""";
        return sql.queryPromptly(Request.class, query).stream()
                .filter(Request::recent)
                .sorted(Comparator.comparing(Request::sentAt))
                .flatMap(request -> request.body().stream())
                .map(LeaseMail::unpack)
                .toList();
    }

    /** The deliveries are by replica. */
    void reply(long term, Map<UUID, List<Delivery>> deliveries, List<Announcement> announcements) {
        List<Reply> rows = new ArrayList<>();
        if (!announcements.isEmpty()) {
            Body body = new Body(
                    List.of(), announcements.stream().map(LeaseMail::pack).toList());
            rows.add(new Reply(++numberSent, null, body, 0));
        }
        deliveries.forEach((replica, own) -> rows.add(new Reply(
                ++numberSent,
                replica,
                new Body(own.stream().map(LeaseMail::pack).toList(), List.of()),
                0)));
        if (!rows.isEmpty()) {
            sql.updatePromptly("""
                    insert into lease_reply select ?, number, recipient, now(), body
                    from jsonb_to_recordset(?::jsonb) as given (number bigint, recipient uuid, body jsonb)
                    """, term, rows);
        }
    }

    /** A term has one writer, so its numbers commit in order. */
    List<Replies> readReplies(long term, UUID replica) {
        List<Reply> rows = sql.queryPromptly(Reply.class, """
                select number, body, greatest(0, extract(epoch from now() - sent_at) * 1000)::bigint as age from lease_reply
                where term = ? and number > ? and coalesce(recipient = ?, true) order by number
                """, term, term == termRead ? numberRead : 0, replica);
        for (Reply row : rows) {
            termRead = term;
            numberRead = row.number();
        }
        return rows.stream()
                .map(row -> new Replies(
                        row.body().deliveries().stream().map(LeaseMail::unpack).toList(),
                        row.body().announcements().stream()
                                .map(LeaseMail::unpack)
                                .toList(),
                        row.age()))
                .toList();
    }

    void deleteOldReplies() {
        sql.updatePromptly("delete from lease_reply where sent_at < now() - interval '5 seconds'");
    }

    private static PackedNews pack(AgentNews news) {
        LeaseRequests requests = news.requests();
        byte[] bytes =
                requests == null ? null : LeaseMessages.toMessage(requests).toByteArray();
        return new PackedNews(news.replica(), news.instance(), bytes, news.lastSentAt(), news.saidGoodbye());
    }

    private static AgentNews unpack(PackedNews news) {
        byte[] bytes = news.requests();
        try {
            LeaseRequests requests = bytes == null
                    ? null
                    : LeaseMessages.fromMessage(dev.fusebox.protocol.v1.LeaseRequests.parseFrom(bytes));
            return new AgentNews(news.replica(), news.instance(), requests, news.lastSentAt(), news.saidGoodbye());
        } catch (InvalidProtocolBufferException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static PackedDelivery pack(Delivery delivery) {
        return new PackedDelivery(
                delivery.instance(), LeaseMessages.toMessage(delivery.leases()).toByteArray());
    }

    private static Delivery unpack(PackedDelivery delivery) {
        return new Delivery(delivery.instance(), leasesIn(delivery.leases()));
    }

    private static PackedAnnouncement pack(Announcement announcement) {
        Leases verdict = new Leases(List.of(), List.of(announcement.verdict()), 0, false);
        return new PackedAnnouncement(
                announcement.service(), LeaseMessages.toMessage(verdict).toByteArray(), announcement.trials());
    }

    private static Announcement unpack(PackedAnnouncement announcement) {
        return new Announcement(
                announcement.service(),
                leasesIn(announcement.verdict()).verdicts().get(0),
                announcement.trials());
    }

    private static Leases leasesIn(byte[] bytes) {
        try {
            return LeaseMessages.fromMessage(dev.fusebox.protocol.v1.Leases.parseFrom(bytes));
        } catch (InvalidProtocolBufferException e) {
            throw new UncheckedIOException(e);
        }
    }
}
