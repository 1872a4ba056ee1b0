package dev.fusebox.proof.fleet;

import static dev.fusebox.proof.fleet.Scheduler.millis;

import dev.fusebox.Policy;
import dev.fusebox.internal.decider.Announcement;
import dev.fusebox.internal.decider.Decisions;
import dev.fusebox.internal.decider.FleetDecider;
import dev.fusebox.internal.decider.FleetTransition;
import dev.fusebox.internal.decider.Instance;
import dev.fusebox.internal.fleet.FallbackShare;
import dev.fusebox.internal.lease.FleetVerdict;
import dev.fusebox.internal.lease.LeaseRequests;
import dev.fusebox.internal.lease.LeaseTerms;
import dev.fusebox.internal.lease.Leases;
import dev.fusebox.internal.lease.ShareLease;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.ratelimit.LimitName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Instances of one service, a decider, and a network between them that delays, loses and reorders. All follows from the seed. */
final class SimulatedFleet {
    private static final long ROUND = millis(50);

    final Scheduler time = new Scheduler();
    final Random random;
    final List<SimulatedInstance> instances = new ArrayList<>();
    final List<FleetTransition> transitions = new ArrayList<>();

    Policy policy;
    double clockError = 0.0004;
    double lostShare;
    double longestDelayMillis = 60;
    long messages;
    FleetDecider decider;

    private Announcement announced;
    private long announcedAt;
    private long terms;

    SimulatedFleet(long seed, UnaryOperator<Policy.Builder> sections) {
        random = new Random(seed);
        policy = sections.apply(Policy.builder("partner", "partner/*")).build();
        startDecider();
        time.every(ROUND, this::decide);
    }

    SimulatedInstance add() {
        return add("shop-" + instances.size());
    }

    SimulatedInstance add(String name) {
        return add(name, Map.of());
    }

    /** It keeps its name and its disk cache. */
    SimulatedInstance restart(SimulatedInstance old) {
        end(old, false);
        return add(old.id.name(), old.engine.fleet().fallbacks());
    }

    private SimulatedInstance add(String name, Map<LimitName, FallbackShare> cached) {
        SimulatedInstance instance =
                new SimulatedInstance(this, new Instance("id-" + instances.size(), "shop", name), cached);
        instances.add(instance);
        long age = (time.now() - announcedAt) / millis(1);
        if (announced != null && age < LeaseTerms.VERDICT_LASTS / 2) {
            instance.receive(verdict(announced.verdictFor(instance.id.id()).after(age)));
        }
        return instance;
    }

    List<SimulatedInstance> add(int count, double perSecond) {
        return IntStream.range(0, count)
                .mapToObj(index -> add().call(perSecond))
                .toList();
    }

    void edit(UnaryOperator<Policy.Builder> sections) {
        policy = sections.apply(Policy.builder("partner", "partner/*")).build();
        instances.forEach(instance -> instance.engine.apply(List.of(new VersionedPolicy(policy, 2)), List.of()));
    }

    void stopDecider() {
        decider = null;
    }

    void startDecider() {
        decider = new FleetDecider(++terms << 32, new byte[] {1}, name -> Optional.of(policy), nowMillis());
        instances.forEach(instance -> deliver(instance, new Leases(List.of(), List.of(), 0, true)));
    }

    void end(SimulatedInstance instance, boolean saidGoodbye) {
        LeaseRequests last =
                saidGoodbye && !instance.dead ? instance.engine.fleet().leave() : null;
        instance.dead = true;
        transmit(() -> {
            if (decider != null) {
                if (last != null) {
                    decider.hear(instance.id, last, nowMillis());
                }
                decider.streamEnded(instance.id, instance.lastSentAt, saidGoodbye, nowMillis());
            }
        });
    }

    void send(Instance from, LeaseRequests requests) {
        transmit(() -> {
            if (decider != null) {
                decider.hear(from, requests, nowMillis());
            }
        });
    }

    long startedSince(long since) {
        return instances.stream()
                .mapToLong(instance -> instance.startedSince(since))
                .sum();
    }

    /** The most attempts in any span of that length. */
    int busiestSpan(long since, Duration span) {
        long[] all = instances.stream()
                .flatMap(instance -> instance.started.stream())
                .mapToLong(at -> at)
                .filter(at -> at >= since)
                .sorted()
                .toArray();
        int most = 0;
        for (int first = 0, last = 0; last < all.length; last++) {
            while (all[last] - all[first] >= span.toNanos()) {
                first++;
            }
            most = Math.max(most, last - first + 1);
        }
        return most;
    }

    long nowMillis() {
        return time.now() / millis(1);
    }

    private void decide() {
        if (decider == null) {
            return;
        }
        Decisions decisions = decider.decide(nowMillis());
        transitions.addAll(decisions.transitions());
        for (SimulatedInstance instance : instances) {
            List<ShareLease> leases = decisions.leases().get(instance.id);
            if (leases != null) {
                deliver(instance, new Leases(leases, List.of(), decider.instances(), false));
            }
            decisions.announcements().forEach(one -> deliver(instance, verdict(one.verdictFor(instance.id.id()))));
        }
        for (Announcement announcement : decisions.announcements()) {
            announced = announcement;
            announcedAt = time.now();
        }
    }

    private static Leases verdict(FleetVerdict verdict) {
        return new Leases(List.of(), List.of(verdict), 0, false);
    }

    private void deliver(SimulatedInstance to, Leases leases) {
        transmit(() -> to.receive(leases));
    }

    private void transmit(Runnable arrival) {
        messages++;
        if (random.nextDouble() >= lostShare) {
            time.after(millis(1 + random.nextDouble() * longestDelayMillis), arrival);
        }
    }
}
