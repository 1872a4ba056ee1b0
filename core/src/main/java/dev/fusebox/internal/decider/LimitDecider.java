package dev.fusebox.internal.decider;

import dev.fusebox.internal.decider.LimitStatus.InstanceShare;
import dev.fusebox.internal.lease.LeaseTerms;
import dev.fusebox.internal.lease.ShareLease;
import dev.fusebox.internal.lease.ShareRequest;
import dev.fusebox.internal.ratelimit.LimitName;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Divides one rate limit among its instances. A share grows only by turns that nobody holds, and so does a fallback share.
 * {@link LeaseTerms} says why that is enough. While more turns are held than there are, as when an instance has fallen silent, every
 * share is kept within its fallback, as if its lease had lapsed.
 */
final class LimitDecider {
    /** An instance has departed when it has been silent for this long. */
    private static final long DEPARTED = 300_000;

    /** Or for this long, twice an agent's longest wait to reconnect, if its share would starve those that have joined since. */
    static final long DEPARTED_IF_NEEDED = 30_000;

    /** While there is enough for all, a newcomer's first lease waits this long for the others to make room. */
    private static final long FIRST_LEASE_WAITS = 700;

    /** The whole limit: so many calls in so many milliseconds. */
    record Size(int calls, long per) {}

    private final Map<Instance, Shareholder> holders = new LinkedHashMap<>();
    private final LimitName name;
    private final long term;
    private final EarlierLeases earlier;
    private Size size;
    private long leases;

    LimitDecider(LimitName name, long term, Size size, long now) {
        this.name = name;
        this.term = term;
        this.size = size;
        this.earlier = new EarlierLeases(now);
    }

    boolean isEmpty() {
        return holders.isEmpty();
    }

    boolean has(Instance instance) {
        return holders.containsKey(instance);
    }

    /** The lower median of what the instances run, for a limit that is not saved in the control plane. */
    Size reportedSize() {
        List<Size> sizes = present().stream()
                .map(holder -> new Size(holder.request.calls(), holder.request.per()))
                .sorted(Comparator.comparingDouble(one -> (double) one.calls() / (double) one.per()))
                .toList();
        return sizes.isEmpty() ? size : sizes.get((sizes.size() - 1) / 2);
    }

    void hear(Instance instance, ShareRequest request, long sentAt, long now) {
        Shareholder holder = holders.get(instance);
        if (holder != null && sentAt <= holder.requestSentAt) {
            return;
        }
        if (holder == null || holder.gone) {
            int left = holder == null ? 0 : holder.held(0, span(), now);
            holder = new Shareholder(instance, request, sentAt, now);
            holder.grants.rest(left, now + span());
            holders.put(instance, holder);
        }
        holder.request = request;
        holder.requestSentAt = sentAt;
        holder.heardAt = now;
        holder.answered = false;
        ShareLease holding = request.holding();
        if (holding != null && holding.term() == term && holder.lease != null && holding.number() <= leases) {
            confirm(holder, holding, now);
        } else if (holding != null && holding.term() != term && holder.lease == null && !holder.inherited) {
            inherit(holder, holding, now);
        }
        if (request.leaving()) {
            leave(instance, now);
        }
    }

    void leave(Instance instance, long now) {
        Shareholder holder = holders.get(instance);
        if (holder != null && !holder.gone) {

            holder.leave(size.calls() / holders.size(), span(), now);
        }
    }

    void decide(Size given, long now, BiConsumer<Instance, ShareLease> send) {
        size = given;
        removeDeparted(now);
        List<Shareholder> present = present();
        if (present.isEmpty()) {
            return;
        }
        List<Shareholder> live =
                present.stream().filter(holder -> !holder.grants.isSilent(now)).toList();
        int instances = present.size() + earlier.missing();
        int available = size.calls() - earlier.heldForMissing(size.calls());
        Map<Shareholder, Integer> held = new HashMap<>();
        holders.values().forEach(holder -> held.put(holder, holder.held(size.calls() / instances, span(), now)));
        long free = (long) available
                - earlier.departed(now).turns()
                - held.values().stream().mapToLong(turns -> turns).sum();
        boolean frozen = free < 0 || earlier.mayHoldMore(span(), now);

        int[] shares = live.stream().mapToInt(held::get).toArray();
        int budget =
                (int) Math.max(0, free + Arrays.stream(shares).asLongStream().sum());
        List<FairShares.Demand> demands =
                live.stream().map(holder -> holder.demand(now)).toList();
        int[] targets = live.isEmpty() ? shares : FairShares.of(budget, demands);
        if (!frozen) {
            moveTowards(shares, targets, (int) free, index -> demands.get(index).sinceTurn());
        }
        int[] fallbacks =
                present.stream().mapToInt(holder -> holder.grants.fallback()).toArray();
        long freeFallback = available - Arrays.stream(fallbacks).asLongStream().sum();
        moveTowards(fallbacks, FairShares.even(size.calls(), instances), (int) Math.max(0, freeFallback), index -> 0);

        ShareLease.Departed departed = departed(now);
        boolean plenty =
                live.stream().mapToLong(holder -> holder.request.wanted()).sum() <= budget;
        boolean urgent =
                free < 0 || IntStream.range(0, live.size()).anyMatch(index -> isShort(live.get(index), targets[index]));
        for (int index = 0, liveIndex = 0; index < present.size(); index++) {
            Shareholder holder = present.get(index);
            int share = Math.min(Math.max(holder.share(), holder.request.turns()), fallbacks[index]);
            if (liveIndex < live.size() && live.get(liveIndex).equals(holder)) {
                share = frozen ? Math.min(shares[liveIndex], fallbacks[index]) : shares[liveIndex];
                boolean early =
                        holder.lease == null && share < targets[liveIndex] && now - holder.joinedAt < FIRST_LEASE_WAITS;
                liveIndex++;
                if (early && plenty) {
                    continue;
                }
            }
            boolean changed = holder.lease == null
                    || holder.lease.fallback() != fallbacks[index]
                    || (urgent && holder.share() != share);
            if (!holder.answered || (changed && !holder.grants.isSilent(now))) {
                send.accept(holder.instance, grant(holder, share, fallbacks[index], instances, departed, urgent, now));
            }
        }
    }

    LimitStatus status(@Nullable String service, long now) {
        List<InstanceShare> instances = present().stream()
                .map(holder -> {
                    boolean silent = holder.grants.isSilent(now);
                    return new InstanceShare(
                            holder.instance,
                            silent ? holder.held(0, span(), now) : holder.share(),
                            holder.grants.fallback(),
                            holder.request.wanted(),
                            holder.request.used(),
                            silent);
                })
                .toList();
        return new LimitStatus(name, service, size.calls(), size.per(), earlier.missing(), instances);
    }

    private void confirm(Shareholder holder, ShareLease holding, long now) {
        if (!holder.confirmed) {
            holder.grants.rest(size.calls() / holders.size(), now + span());
        }
        holder.confirmed = true;
        holder.grants.confirm(holding.number(), span(), now);
    }

    /** It counts as silent until it confirms a lease of this decider, since nothing is known of when its own runs out. */
    private void inherit(Shareholder holder, ShareLease holding, long now) {
        holder.inherited = earlier.add(holding, size.calls(), span(), now);
        if (holder.inherited) {
            holder.grants.rest(Math.min(holder.request.used(), size.calls()), now + span());
            holder.grants.add(
                    0, Math.min(holding.share(), size.calls()), Math.min(holding.fallback(), size.calls()), now, now);
        }
    }

    private ShareLease.Departed departed(long now) {
        long turns = earlier.departed(now).turns();
        long lasts = earlier.departed(now).lasts();
        for (Shareholder holder : holders.values()) {
            if (holder.gone) {
                turns += holder.held(0, span(), now);
                lasts = Math.max(lasts, holder.grants.restsUntil() - now);
            }
        }
        return new ShareLease.Departed((int) Math.min(size.calls(), turns), lasts);
    }

    private void removeDeparted(long now) {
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
        earlier.giveUpAfter(patience, size.calls(), span(), now);
        for (Shareholder holder : silent) {
            boolean restarted = latestStarts.getOrDefault(nameOf(holder), holder.heardAt) > holder.heardAt;
            if (now - holder.heardAt >= patience || (restarted && now - holder.heardAt >= LeaseTerms.SHARE_LASTS)) {
                leave(holder.instance, now);
            }
        }
        holders.values().removeIf(holder -> holder.gone && holder.held(0, span(), now) == 0);
    }

    private ShareLease grant(
            Shareholder holder,
            int share,
            int fallback,
            int instances,
            ShareLease.Departed departed,
            boolean urgent,
            long now) {
        boolean relaxed = share <= fallback && holder.request.wanted() <= share / 2;
        ShareLease before = holder.lease;
        boolean confirm = before == null
                || holder.answered
                || holder.grants.isSilent(now)
                || fallback < before.fallback()
                || (urgent && share < before.share())
                || relaxed != before.relaxed();
        ShareLease lease = new ShareLease(
                name,
                term,
                ++leases,
                holder.requestSentAt,
                size.calls(),
                share,
                fallback,
                instances,
                departed,
                relaxed,
                confirm);
        holder.grants.add(lease.number(), share, fallback, now, now + LeaseTerms.silentAfter(relaxed));
        holder.lease = lease;
        holder.answered = true;
        return lease;
    }

    /** Whether it lacks turns that it wants and is due. */
    private static boolean isShort(Shareholder holder, int target) {
        return holder.lease == null || holder.share() < Math.min(target, Math.max(1, holder.request.wanted()));
    }

    /** What is too much goes at once, and what is lacking comes from the free turns. */
    private static void moveTowards(int[] shares, int[] targets, int free, IntToLongFunction waited) {
        Arrays.setAll(shares, index -> Math.min(shares[index], targets[index]));
        List<Integer> poorestFirst = IntStream.range(0, shares.length)
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(index -> shares[index])
                        .thenComparingLong(index -> -waited.applyAsLong(index)))
                .toList();
        FairShares.raise(shares, targets, free, poorestFirst);
    }

    private static List<String> nameOf(Shareholder holder) {
        return List.of(holder.instance.service(), holder.instance.name());
    }

    private List<Shareholder> present() {
        return holders.values().stream().filter(holder -> !holder.gone).toList();
    }

    private long span() {
        return LeaseTerms.span(size.per());
    }
}
