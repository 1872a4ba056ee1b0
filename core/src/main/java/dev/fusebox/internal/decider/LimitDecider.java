package dev.fusebox.internal.decider;

import dev.fusebox.internal.decider.LimitStatus.InstanceShare;
import dev.fusebox.internal.lease.LeaseTerms;
import dev.fusebox.internal.lease.ShareLease;
import dev.fusebox.internal.lease.ShareRequest;
import dev.fusebox.internal.ratelimit.LimitName;
import dev.fusebox.internal.ratelimit.TurnsInUse;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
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

    /** While there is enough for all, a newcomer's first lease waits this long for the others to make room. */
    private static final long FIRST_LEASE_WAITS = 700;

    private final LimitName name;
    private final Term term;
    private final Shareholders holders;
    private LimitSize size;
    private long leases;

    LimitDecider(LimitName name, Term term, LimitSize size, long now) {
        this.name = name;
        this.term = term;
        this.size = size;
        this.holders = new Shareholders(term, now);
    }

    boolean isEmpty() {
        return holders.isEmpty();
    }

    boolean has(Instance instance) {
        return holders.has(instance);
    }

    /** The lower median of what the instances run, for a limit that is not saved in the control plane. */
    LimitSize reportedSize() {
        List<LimitSize> sizes = holders.present().stream()
                .map(holder -> new LimitSize(holder.request.calls(), holder.request.per()))
                .sorted(Comparator.comparingDouble(one -> (double) one.calls() / (double) one.per()))
                .toList();
        return sizes.isEmpty() ? size : sizes.get((sizes.size() - 1) / 2);
    }

    void hear(Instance instance, ShareRequest request, long sentAt, long now) {
        holders.hear(instance, request, sentAt, size, now);
    }

    void leave(Instance instance, long now) {
        holders.leave(instance, size, now);
    }

    void decide(LimitSize given, long now, BiConsumer<Instance, ShareLease> send) {
        size = given;
        holders.removeDeparted(size, now);
        List<Shareholder> present = holders.present();
        if (present.isEmpty()) {
            return;
        }
        List<Shareholder> live =
                present.stream().filter(holder -> !holder.grants.isSilent(now)).toList();
        int instances = present.size() + holders.missing();
        int available = holders.available(size, now);
        TurnsInUse departed = holders.departed(size, now);
        Map<Shareholder, Integer> held = new HashMap<>();
        present.forEach(holder -> held.put(holder, holder.held(size.calls() / instances, size.span(), now)));
        long free = (long) available
                - departed.turns()
                - held.values().stream().mapToLong(turns -> turns).sum();
        boolean frozen = free < 0 || holders.missingMayHoldMore(size, now);

        int[] shares = live.stream().mapToInt(held::get).toArray();
        int budget =
                (int) Math.max(0, free + Arrays.stream(shares).asLongStream().sum());
        List<FairShares.Demand> demands =
                live.stream().map(holder -> holder.demand(now)).toList();
        int[] targets = live.isEmpty() ? shares : FairShares.of(budget, demands);
        // With all of them heard, the excess is a newcomer's first calls, and room must be made for it.
        if (!frozen || live.size() == instances) {
            moveTowards(
                    shares,
                    targets,
                    (int) Math.max(0, free),
                    index -> demands.get(index).sinceTurn());
        }
        int[] fallbacks =
                present.stream().mapToInt(holder -> holder.grants.fallback()).toArray();
        long freeFallback = available - Arrays.stream(fallbacks).asLongStream().sum();
        moveTowards(fallbacks, FairShares.even(size.calls(), instances), (int) Math.max(0, freeFallback), index -> 0);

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
                int most = Math.min(size.calls(), Math.max(share, held.getOrDefault(holder, 0)));
                ShareLease.Handover handover = new ShareLease.Handover(instances, most, departed, 0);
                send.accept(holder.instance, grant(holder, share, fallbacks[index], handover, urgent, now));
            }
        }
    }

    LimitStatus status(@Nullable String service, long now) {
        List<InstanceShare> instances = holders.present().stream()
                .map(holder -> {
                    boolean silent = holder.grants.isSilent(now);
                    return new InstanceShare(
                            holder.instance,
                            silent ? holder.held(0, size.span(), now) : holder.share(),
                            holder.grants.fallback(),
                            holder.request.wanted(),
                            holder.request.used(),
                            silent);
                })
                .toList();
        return new LimitStatus(name, service, size.calls(), size.per(), holders.missing(), instances);
    }

    private ShareLease grant(
            Shareholder holder, int share, int fallback, ShareLease.Handover handover, boolean urgent, long now) {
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
                term.number(),
                ++leases,
                holder.requestSentAt,
                size.calls(),
                share,
                fallback,
                handover,
                relaxed,
                confirm);
        holder.grants.add(lease.number(), share, fallback, now, now + LeaseTerms.silentAfter(relaxed));
        holder.lease = lease;
        holder.answered = true;
        return term.signer().sign(holder.instance, lease);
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
}
