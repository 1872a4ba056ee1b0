package dev.fusebox.internal.bulkhead;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.time.Environment;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The bulkheads that endpoints share, by the policy that declares them. One is made when an endpoint first needs it, so a
 * policy that is never used has none.
 */
public final class SharedBulkheads {
    /** The same for every version of a policy, so that an edit keeps its permits. */
    private record Key(String policy, boolean fromCode) {}

    private final ReentrantLock lock = new ReentrantLock();
    private final Map<Key, Bulkhead> inUse = new HashMap<>();
    private final Environment environment;
    private PolicySet policies;

    public SharedBulkheads(PolicySet policies, Environment environment) {
        this.environment = environment;
        this.policies = policies;
    }

    /** The caller's version of the policy may just have been replaced, so the size is from the newest. */
    Bulkhead of(VersionedPolicy policy) {
        lock.lock();
        try {
            return inUse.computeIfAbsent(new Key(policy.name(), policy.isFromCode()), key -> {
                Bulkhead bulkhead = new Bulkhead(0, true);
                bulkhead.follow(
                        sectionOf(key, policies).or(policy.policy()::bulkhead).orElseThrow(), environment);
                return bulkhead;
            });
        } finally {
            lock.unlock();
        }
    }

    /** Resizes those that the policies still declare, and forgets the rest. Only one thread at a time may call it. */
    public void update(PolicySet changed) {
        Map<Key, Bulkhead> existing;
        lock.lock();
        try {
            policies = changed;
            existing = Map.copyOf(inUse);
        } finally {
            lock.unlock();
        }
        existing.forEach((key, bulkhead) -> sectionOf(key, changed)
                .ifPresentOrElse(section -> bulkhead.follow(section, environment), () -> forget(key)));
    }

    private void forget(Key key) {
        lock.lock();
        try {
            inUse.remove(key);
        } finally {
            lock.unlock();
        }
    }

    private static Optional<BulkheadPolicy> sectionOf(Key key, PolicySet policies) {
        return policies.named(key.policy()).stream()
                .filter(policy -> policy.isFromCode() == key.fromCode())
                .flatMap(policy -> policy.policy().bulkhead().stream())
                .filter(BulkheadPolicy::shared)
                .findAny();
    }
}
