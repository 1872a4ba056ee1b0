package dev.fusebox.internal.decider;

import dev.fusebox.internal.lease.LeaseTerms;
import dev.fusebox.internal.lease.ShareLease;
import dev.fusebox.internal.lease.ShareRequest;
import dev.fusebox.internal.ratelimit.TurnsInUse;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The instances that take one rate limit: those that are present, those not heard from yet, and what those that went have used. */
final class Shareholders {
    /** An instance has departed when it has been silent for this long. */
    private static final long DEPARTED = 300_000;

    /** Or for this long, twice an agent's longest wait to reconnect, if its share would starve those that have joined since. */
    static final long DEPARTED_IF_NEEDED = 30_000;

    private final Map<Instance, Shareholder> holders = new LinkedHashMap<>();
    private final Term term;
    private final EarlierLeases earlier;

    Shareholders(Term term, long now) {
        this.term = term;
        this.earlier = new EarlierLeases(now);
    }

    boolean isEmpty() {
        return holders.isEmpty();
    }

    boolean has(Instance instance) {
        return holders.containsKey(instance);
    }

    /** Oldest first. */
    List<Shareholder> present() {
        return holders.values().stream().filter(holder -> !holder.gone).toList();
    }

    /** How many instances of an earlier decider have not been heard from. */
    int missing() {
        return earlier.missing();
    }

    boolean missingMayHoldMore(LimitSize size, long now) {
        return earlier.mayHoldMore(size.span(), now);
    }

    /**
     * How much of the limit those present may have. Until an earlier lease has turned up, or all have had the time to reconnect, others
     * may be running on the rest, so that is no more than they came with.
     */
    int available(LimitSize size, long now) {
        if (earlier.isEmpty() && now - term.began() < DEPARTED_IF_NEEDED) {
            long cameWith =
                    present().stream().mapToLong(holder -> holder.firstTurns).sum();
            return (int) Math.min(size.calls(), cameWith);
        }
        return size.calls() - earlier.heldForMissing(size.calls());
    }

    TurnsInUse departed(LimitSize size, long now) {
        return holders.values().stream()
                .filter(holder -> holder.gone)
                .map(holder -> holder.leftInUse(now))
                .reduce(earlier.departed(now), TurnsInUse::plus)
                .atMost(size.calls(), size.span());
    }

    void hear(Instance instance, ShareRequest request, long sentAt, LimitSize size, long now) {
        Shareholder holder = holders.get(instance);
        if (holder != null && sentAt <= holder.requestSentAt) {
            return;
        }
        if (holder == null || holder.gone) {
            int left = holder == null ? 0 : holder.leftInUse(now).turns();
            holder = new Shareholder(instance, request, sentAt, now);
            holder.grants.rest(left, now + size.span());
            holders.put(instance, holder);
        }
        holder.request = request;
        holder.requestSentAt = sentAt;
        holder.heardAt = now;
        holder.answered = false;
        ShareLease holding = request.holding();
        ShareLease sent = holder.lease;
        if (holding != null && holding.term() == term.number()) {
            if (sent != null && holding.number() <= sent.number()) {
                confirm(holder, holding, size, now);
            }
        } else if (holding != null
                && sent == null
                && !holder.inherited
                && term.signer().isGenuine(instance, holding)) {
            inherit(holder, holding, size, now);
        }
        if (request.leaving()) {
            leave(instance, size, now);
        }
    }

    void leave(Instance instance, LimitSize size, long now) {
        Shareholder holder = holders.get(instance);
        if (holder != null && !holder.gone) {
            holder.leave(size.calls() / holders.size(), size.span(), now);
        }
    }

    void removeDeparted(LimitSize size, long now) {
        List<Shareholder> present = present();
        Map<List<String>, Long> latestStarts = new HashMap<>();
        present.forEach(holder -> latestStarts.merge(nameOf(holder), holder.joinedAt, Math::max));
        List<Shareholder> silent =
                present.stream().filter(holder -> holder.grants.isSilent(now)).toList();
        long reserved = earlier.heldForMissing(size.calls())
                + silent.stream().mapToLong(holder -> holder.grants.fallback()).sum();
        double evenShare = (double) size.calls() / (present.size() + earlier.missing());
        boolean starving = (double) (size.calls() - reserved) < (present.size() - silent.size()) * evenShare / 2;
        long patience = starving ? DEPARTED_IF_NEEDED : DEPARTED;
        earlier.giveUpAfter(patience, size.calls(), size.span(), now);
        for (Shareholder holder : silent) {
            boolean restarted = latestStarts.getOrDefault(nameOf(holder), holder.heardAt) > holder.heardAt;
            if (now - holder.heardAt >= patience || (restarted && now - holder.heardAt >= LeaseTerms.SHARE_LASTS)) {
                leave(holder.instance, size, now);
            }
        }
        holders.values().removeIf(holder -> holder.gone && holder.leftInUse(now).turns() == 0);
    }

    private void confirm(Shareholder holder, ShareLease holding, LimitSize size, long now) {
        if (!holder.confirmed) {
            holder.grants.rest(size.calls() / holders.size(), now + size.span());
        }
        holder.confirmed = true;
        holder.grants.confirm(holding.number(), size.span(), now);
    }

    /** It counts as silent until it confirms a lease of this decider, since nothing is known of when its own runs out. */
    private void inherit(Shareholder holder, ShareLease holding, LimitSize size, long now) {
        int calls = size.calls();
        holder.inherited = earlier.add(holding, holder.request.turns(), calls, size.span(), now);
        if (holder.inherited) {
            int most = Math.min(calls, Math.max(holding.handover().held(), holding.fallback()));
            holder.grants.rest(Math.min(holder.request.used(), most), now + size.span());
            holder.grants.add(0, Math.min(holding.share(), calls), Math.min(holding.fallback(), calls), now, now);
        }
    }

    private static List<String> nameOf(Shareholder holder) {
        return List.of(holder.instance.service(), holder.instance.name());
    }
}
