package dev.fusebox.controlplane.delivery.lease;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fusebox.Policy;
import dev.fusebox.controlplane.delivery.snapshot.Catalogs;
import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.internal.decider.Decisions;
import dev.fusebox.internal.decider.FleetDecider;
import dev.fusebox.internal.decider.Instance;
import dev.fusebox.internal.lease.LeaseRequests;
import dev.fusebox.internal.lease.Leases;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Twenty times a second, passes on what this replica's agents have said and brings them the answers. If it is the decider, it works
 * those out. It has a thread of its own, takes no lock and waits for no disk. With no fleet scope in use it asks once a second
 * whether another replica decides.
 */
@Startup
@Singleton
class LeaseRounds {
    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);
    private static final long ORIGIN = System.nanoTime();
    private static final int LEFT_OUT_NAMED = 100;

    private final LeaseChannels channels;
    private final DeciderElection election;
    private final LeaseMail mail;
    private final Catalogs catalogs;
    private final DecisionRecorder recorder;

    /** Which replica holds each agent's stream. An agent that takes part reports every few minutes at least. */
    private final Cache<Instance, UUID> routes =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofMinutes(10)).build();

    private DeciderElection.@Nullable Term term;
    private @Nullable FleetDecider decider;
    private long lastUpkeep = System.nanoTime();

    LeaseRounds(
            LeaseChannels channels,
            DeciderElection election,
            LeaseMail mail,
            Catalogs catalogs,
            DecisionRecorder recorder,
            JobScheduler jobs) {
        this.channels = channels;
        this.election = election;
        this.mail = mail;
        this.catalogs = catalogs;
        this.recorder = recorder;
        channels.onNews(jobs.add("exchange leases", Duration.ofMillis(30), this::round)::nudge);
    }

    private void round() {
        boolean upkeep = System.nanoTime() - lastUpkeep >= SECOND;
        boolean standing = channels.isInUse() || (decider != null && !decider.isIdle());
        if (upkeep) {
            lastUpkeep = System.nanoTime();
            channels.forgetLapsedVerdicts();
        } else if (!standing) {
            return;
        }
        List<AgentNews> news = channels.takeNews();
        try {
            exchange(standing || !news.isEmpty(), news, upkeep);
        } catch (RuntimeException e) {
            channels.noteLoss();
            throw e;
        }
    }

    private void exchange(boolean standing, List<AgentNews> news, boolean upkeep) {
        DeciderElection.Term current = election.current(standing, this::leftOut);
        if (!Objects.equals(current, term)) {
            decider = current != null && current.replica().equals(channels.replica)
                    ? new FleetDecider(current.number(), election.signingKey(), this::saved, millis())
                    : null;
            term = current;
            channels.noteLoss();
        }
        if (current == null) {
            return;
        }
        if (decider != null) {
            decide(decider, current.number(), news, upkeep);
        } else {
            relay(current.number(), news);
        }
        channels.askAgainAfterLoss();
    }

    private void relay(long number, List<AgentNews> news) {
        if (!news.isEmpty()) {
            mail.sendToDecider(news);
        }
        for (LeaseMail.Replies replies : mail.readReplies(number, channels.replica)) {
            replies.announcements().forEach(announcement -> channels.announce(announcement, replies.age()));
            replies.deliveries().forEach(delivery -> channels.deliver(delivery.instance(), delivery.leases()));
        }
    }

    private void decide(FleetDecider own, long number, List<AgentNews> news, boolean upkeep) {
        news.forEach(item -> hear(own, item));
        mail.takeRequests().forEach(item -> hear(own, item));
        Decisions decisions = own.decide(millis());
        if (!election.isOwn()) {
            return;
        }
        decisions.announcements().forEach(announcement -> channels.announce(announcement, 0));
        Map<UUID, List<LeaseMail.Delivery>> elsewhere = new HashMap<>();
        decisions.leases().forEach((instance, shares) -> {
            Leases leases = new Leases(shares, List.of(), own.instances(), false);
            UUID replica = routes.getIfPresent(instance);
            if (replica == null || replica.equals(channels.replica)) {
                channels.deliver(instance, leases);
            } else {
                elsewhere
                        .computeIfAbsent(replica, absent -> new ArrayList<>())
                        .add(new LeaseMail.Delivery(instance, leases));
            }
        });
        recorder.add(decisions.transitions());
        mail.reply(number, elsewhere, decisions.announcements());
        if (upkeep) {
            recorder.show(number, own.limits(millis()));
            mail.deleteOldReplies();
        }
    }

    private void hear(FleetDecider own, AgentNews news) {
        LeaseRequests requests = news.requests();
        if (requests == null) {
            own.streamEnded(news.instance(), news.lastSentAt(), news.saidGoodbye(), millis());
        } else {
            routes.put(news.instance(), news.replica());
            own.hear(news.instance(), requests, millis());
        }
    }

    private List<Instance> leftOut() {
        return decider == null
                ? List.of()
                : decider.instancesWithTooMany().stream().limit(LEFT_OUT_NAMED).toList();
    }

    private Optional<Policy> saved(String name) {
        return catalogs.lastLoaded().flatMap(catalog -> catalog.savedPolicy(name));
    }

    private static long millis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - ORIGIN);
    }
}
