package dev.fusebox.controlplane.delivery.lease;

import dev.fusebox.internal.decider.Announcement;
import dev.fusebox.internal.decider.Instance;
import dev.fusebox.internal.lease.FleetVerdict;
import dev.fusebox.internal.lease.LeaseRequests;
import dev.fusebox.internal.lease.LeaseTerms;
import dev.fusebox.internal.lease.Leases;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** This replica's streams, as far as leases go: what they have said, and the verdicts that a new one starts with. Thread-safe. */
@Singleton
public class LeaseChannels {
    private static final String POOLS_CALLS = "breaker.scope";

    /** A few seconds' worth for a very large fleet. */
    private static final int MAX_NEWS = 100_000;

    /** The time is that of {@link System#nanoTime}. */
    record Announced(Announcement announcement, long at) {
        boolean hasLapsed() {
            return age() >= LeaseTerms.VERDICT_LASTS / 2;
        }

        FleetVerdict verdictFor(Instance instance) {
            return announcement.verdictFor(instance.id()).after(age());
        }

        private long age() {
            return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - at);
        }
    }

    final UUID replica = UUID.randomUUID();

    private final Map<String, Set<LeaseChannel>> byService = new HashMap<>();
    private final Map<String, Map<String, Announced>> verdicts = new HashMap<>();

    /** Those that have sent requests. */
    private final Map<Instance, LeaseChannel> takingPart = new ConcurrentHashMap<>();

    private final BlockingQueue<AgentNews> news = new LinkedBlockingQueue<>(MAX_NEWS);
    private final AtomicBoolean newsLost = new AtomicBoolean();
    private volatile Runnable onNews = () -> {};

    /** The task is to make the stream ask for {@link LeaseChannel#next}, on its own thread. */
    public synchronized LeaseChannel open(Instance instance, List<String> capabilities, Runnable wake) {
        LeaseChannel channel = new LeaseChannel(instance, this, wake);
        if (capabilities.contains(POOLS_CALLS)) {
            byService
                    .computeIfAbsent(instance.service(), absent -> new HashSet<>())
                    .add(channel);
            verdicts.getOrDefault(instance.service(), Map.of()).values().forEach(channel::owe);
        }
        return channel;
    }

    void onNews(Runnable action) {
        onNews = action;
    }

    boolean isInUse() {
        return !takingPart.isEmpty() || !news.isEmpty();
    }

    void heard(LeaseChannel channel, LeaseRequests requests) {
        takingPart.put(channel.instance, channel);
        add(new AgentNews(replica, channel.instance, requests, requests.sentAt(), false));
    }

    void closed(LeaseChannel channel, long lastSentAt, boolean saidGoodbye) {
        synchronized (this) {
            byService.computeIfPresent(channel.instance.service(), (service, channels) -> {
                channels.remove(channel);
                return channels.isEmpty() ? null : channels;
            });
        }
        if (takingPart.remove(channel.instance, channel)) {
            add(new AgentNews(replica, channel.instance, null, lastSentAt, saidGoodbye));
        }
    }

    List<AgentNews> takeNews() {
        List<AgentNews> taken = new ArrayList<>();
        news.drainTo(taken);
        return taken;
    }

    void noteLoss() {
        newsLost.set(true);
    }

    /** Does nothing unless some of what they said has been lost since this was last done. */
    void askAgainAfterLoss() {
        if (newsLost.getAndSet(false)) {
            takingPart.values().forEach(LeaseChannel::askToReportAgain);
        }
    }

    void deliver(Instance instance, Leases leases) {
        Optional.ofNullable(takingPart.get(instance)).ifPresent(channel -> channel.owe(leases));
    }

    synchronized void announce(Announcement announcement, long ageMillis) {
        Announced announced = new Announced(announcement, System.nanoTime() - TimeUnit.MILLISECONDS.toNanos(ageMillis));
        verdicts.computeIfAbsent(announcement.service(), absent -> new HashMap<>())
                .put(announcement.verdict().endpoint(), announced);
        byService.getOrDefault(announcement.service(), Set.of()).forEach(channel -> channel.owe(announced));
    }

    synchronized void forgetLapsedVerdicts() {
        verdicts.values().forEach(ofService -> ofService.values().removeIf(Announced::hasLapsed));
        verdicts.values().removeIf(Map::isEmpty);
    }

    private void add(AgentNews item) {
        if (!news.offer(item)) {
            noteLoss();
        }
        onNews.run();
    }
}
