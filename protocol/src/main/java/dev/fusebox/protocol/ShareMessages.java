package dev.fusebox.protocol;

import static dev.fusebox.protocol.ReportedNumbers.count;
import static dev.fusebox.protocol.ReportedNumbers.millis;

import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.lease.LeaseTerms;
import dev.fusebox.internal.lease.ShareLease;
import dev.fusebox.internal.lease.ShareRequest;
import dev.fusebox.internal.ratelimit.LimitName;
import java.time.Duration;
import java.util.Optional;

/** Maps the requests and leases of rate limits to and from their messages. */
public final class ShareMessages {
    private static final int ANY = Integer.MAX_VALUE;

    private ShareMessages() {}

    public static dev.fusebox.protocol.v1.LimitName toMessage(LimitName name) {
        return dev.fusebox.protocol.v1.LimitName.newBuilder()
                .setPolicy(name.policy())
                .setFromCode(name.fromCode())
                .setEndpoint(name.endpoint())
                .build();
    }

    public static LimitName fromMessage(dev.fusebox.protocol.v1.LimitName name) {
        return new LimitName(
                Texts.checkName("policy", name.getPolicy()),
                name.getFromCode(),
                name.getEndpoint().isEmpty() ? "" : Texts.checkName("endpoint", name.getEndpoint()));
    }

    static dev.fusebox.protocol.v1.ShareRequest toMessage(ShareRequest request) {
        var message = dev.fusebox.protocol.v1.ShareRequest.newBuilder()
                .setLimit(toMessage(request.limit()))
                .setCalls(request.calls())
                .setPerMs(request.per())
                .setTurns(request.turns())
                .setUsed(request.used())
                .setWanted(request.wanted())
                .setSinceTurnMs(request.sinceTurn())
                .setLeaving(request.leaving());
        Optional.ofNullable(request.holding()).map(ShareMessages::toMessage).ifPresent(message::setHolding);
        return message.build();
    }

    static ShareRequest fromMessage(dev.fusebox.protocol.v1.ShareRequest message) {
        long per = millis("per_ms", message.getPerMs(), 1, Duration.ofHours(1).toMillis());
        return new ShareRequest(
                fromMessage(message.getLimit()),
                count("calls", message.getCalls(), 1, ANY),
                per,
                message.hasHolding() ? fromMessage(message.getHolding()) : null,
                count("turns", message.getTurns(), 0, ANY),
                count("used", message.getUsed(), 0, ANY),
                count("wanted", message.getWanted(), 0, LeaseTerms.mostWanted(per)),
                millis("since_turn_ms", message.getSinceTurnMs()),
                message.getLeaving());
    }

    static dev.fusebox.protocol.v1.ShareLease toMessage(ShareLease lease) {
        return dev.fusebox.protocol.v1.ShareLease.newBuilder()
                .setLimit(toMessage(lease.limit()))
                .setTerm(lease.term())
                .setNumber(lease.number())
                .setRequestSentAtMs(lease.requestSentAt())
                .setCalls(lease.calls())
                .setShare(lease.share())
                .setFallback(lease.fallback())
                .setInstances(lease.instances())
                .setDepartedTurns(lease.departed().turns())
                .setDepartedLastsMs(lease.departed().lasts())
                .setRelaxed(lease.relaxed())
                .setConfirm(lease.confirm())
                .build();
    }

    static ShareLease fromMessage(dev.fusebox.protocol.v1.ShareLease message) {
        return new ShareLease(
                fromMessage(message.getLimit()),
                message.getTerm(),
                message.getNumber(),
                millis("request_sent_at_ms", message.getRequestSentAtMs()),
                count("calls", message.getCalls(), 1, ANY),
                count("share", message.getShare(), 0, message.getCalls()),
                count("fallback", message.getFallback(), 0, message.getCalls()),
                count("instances", message.getInstances(), 1, 1_000_000),
                new ShareLease.Departed(
                        count("departed_turns", message.getDepartedTurns(), 0, message.getCalls()),
                        millis("departed_lasts_ms", message.getDepartedLastsMs())),
                message.getRelaxed(),
                message.getConfirm());
    }
}
