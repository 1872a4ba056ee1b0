package dev.fusebox.protocol;

import static dev.fusebox.protocol.ReportedNumbers.count;
import static dev.fusebox.protocol.ReportedNumbers.millis;

import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.lease.LeaseTerms;
import dev.fusebox.internal.lease.ShareLease;
import dev.fusebox.internal.lease.ShareRequest;
import dev.fusebox.internal.ratelimit.LimitName;
import dev.fusebox.internal.ratelimit.TurnsInUse;
import java.time.Duration;
import java.util.List;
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
                .addAllUsed(toMessages(request.inUse()))
                .setWanted(request.wanted())
                .setSinceTurnMs(request.sinceTurn())
                .setRefused(request.refused())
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
                fromMessages("used", message.getUsedList()),
                count("wanted", message.getWanted(), 0, LeaseTerms.mostWanted(per)),
                millis("since_turn_ms", message.getSinceTurnMs()),
                message.getRefused(),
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
                .setInstances(lease.handover().instances())
                .setHeld(lease.handover().held())
                .addAllDeparted(toMessages(lease.handover().departed()))
                .setSignature(lease.handover().signature())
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
                new ShareLease.Handover(
                        count("instances", message.getInstances(), 1, ANY),
                        count("held", message.getHeld(), 0, message.getCalls()),
                        fromMessages("departed", message.getDepartedList()),
                        message.getSignature()),
                message.getRelaxed(),
                message.getConfirm());
    }

    private static List<dev.fusebox.protocol.v1.TurnsInUse> toMessages(TurnsInUse inUse) {
        return inUse.steps().stream()
                .map(step -> dev.fusebox.protocol.v1.TurnsInUse.newBuilder()
                        .setTurns(step.turns())
                        .setLastsMs(step.lasts())
                        .build())
                .toList();
    }

    private static TurnsInUse fromMessages(String field, List<dev.fusebox.protocol.v1.TurnsInUse> steps) {
        count("the length of " + field, steps.size(), 0, TurnsInUse.MAX_STEPS);
        return TurnsInUse.of(steps.stream()
                .map(step -> new TurnsInUse.Step(
                        count(field + ".turns", step.getTurns(), 0, ANY),
                        millis(field + ".lasts_ms", step.getLastsMs())))
                .toList());
    }
}
