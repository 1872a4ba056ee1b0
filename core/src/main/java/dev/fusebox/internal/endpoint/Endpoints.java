package dev.fusebox.internal.endpoint;

import dev.fusebox.CircuitState;
import dev.fusebox.internal.format.Texts;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;

/**
 * An engine's endpoints, by name. So that names with ids in them cannot fill the heap or the dashboard, only so many without
 * an exact policy are reported by name. One that comes after those is overflow: it runs under its whole policy, but is
 * counted under {@link #OVERFLOW} until it proves lasting or trips, and then takes the place of one that is idle.
 */
public final class Endpoints {
    public static final int LIMIT = 2000;
    static final String OVERFLOW = "(overflow)";

    /** How long after finding no room it looks again. */
    private static final long LOOK_EVERY = Duration.ofSeconds(1).toNanos();

    private static final System.Logger LOG = System.getLogger("dev.fusebox");

    private final ReentrantLock lock = new ReentrantLock();
    private final EngineContext context;
    private final Map<String, Endpoint> reported = new ConcurrentHashMap<>();
    private final OverflowEndpoints overflow = new OverflowEndpoints();

    /** Has those that are reported and count against the limit. */
    private final EndpointEviction eviction = new EndpointEviction();

    private final BlockingQueue<Endpoint> tripped = new ArrayBlockingQueue<>(100);
    private final AtomicBoolean placingTrips = new AtomicBoolean();
    private volatile long nextLook;
    private volatile long nextLookForTrips;

    public Endpoints(EngineContext context) {
        this.context = context;
        this.nextLook = context.environment().nanos();
        this.nextLookForTrips = nextLook;
    }

    public Endpoint named(String name) {
        Endpoint known = reported.get(name);
        return known != null ? known : register(Texts.checkName("endpoint", name));
    }

    /** Those that are reported by name. */
    public Collection<Endpoint> all() {
        return Collections.unmodifiableCollection(reported.values());
    }

    public List<Endpoint> includingOverflow() {
        lock.lock();
        try {
            List<Endpoint> every = new ArrayList<>(reported.values());
            every.addAll(overflow.all());
            return every;
        } finally {
            lock.unlock();
        }
    }

    /** Brings the endpoints under a new configuration. Overflow catches up on its next call, unless it has waiters or now an exact policy. */
    public void refresh() {
        List<Endpoint> overflowing;
        lock.lock();
        try {
            overflow.all().stream()
                    .filter(endpoint -> hasExactPolicy(endpoint.name()))
                    .forEach(this::promote);
            reported.values().forEach(endpoint -> count(endpoint, false));
            overflowing = overflow.all();
        } finally {
            lock.unlock();
        }
        reported.values().forEach(Endpoint::refresh);
        overflowing.stream().filter(endpoint -> endpoint.load().queued() > 0).forEach(Endpoint::refresh);
    }

    /** An overflow endpoint that has proved lasting asks for a place, on its caller's thread. */
    void askForPlace(Endpoint endpoint, long now) {
        if (now - nextLook < 0 || !lock.tryLock()) {
            return;
        }
        try {
            if (!findPlace(endpoint, now)) {
                nextLook = now + LOOK_EVERY;
            }
        } finally {
            lock.unlock();
        }
        endpoint.logPolicy();
    }

    /** An overflow endpoint has tripped, under its breaker's lock. Of a flood of trips, the rest ask with their next calls. */
    void demandPlace(Endpoint endpoint) {
        if (context.environment().nanos() - nextLookForTrips >= 0
                && tripped.offer(endpoint)
                && !placingTrips.getAndSet(true)) {
            context.environment().resume(this::placeTrips);
        }
    }

    private void placeTrips() {
        List<Endpoint> waiting = new ArrayList<>();
        lock.lock();
        try {
            placingTrips.set(false);
            tripped.drainTo(waiting);
            long now = context.environment().nanos();
            if (!waiting.stream().allMatch(endpoint -> findPlace(endpoint, now))) {
                nextLookForTrips = now + LOOK_EVERY;
            }
        } finally {
            lock.unlock();
        }
        waiting.forEach(Endpoint::logPolicy);
    }

    private Endpoint register(String name) {
        Endpoint endpoint;
        boolean firstOverflow = false;
        lock.lock();
        try {
            endpoint = reported.containsKey(name) ? reported.get(name) : overflow.find(name);
            if (endpoint != null) {
                return endpoint;
            }
            if (eviction.size() < LIMIT || hasExactPolicy(name)) {
                endpoint = report(name);
            } else {
                firstOverflow = !reported.containsKey(OVERFLOW);
                endpoint = new Endpoint(name, this, context, overflowAccounts());
                overflow.add(endpoint);
            }
        } finally {
            lock.unlock();
        }
        // Logging is a user's code, so it waits until the lock is free.
        if (firstOverflow) {
            LOG.log(
                    Level.WARNING,
                    "There are more than " + LIMIT + " endpoints without an exact policy, so from " + name
                            + " on, those that are seldom used are reported together as " + OVERFLOW
                            + ". Does a name hold an id?");
        }
        endpoint.logPolicy();
        return endpoint;
    }

    private Endpoint report(String name) {
        Endpoint endpoint = new Endpoint(name, this, context, CallCounters.open());
        reported.put(name, endpoint);
        count(endpoint, false);
        endpoint.announce();
        return endpoint;
    }

    private CallCounters overflowAccounts() {
        Endpoint together = reported.containsKey(OVERFLOW) ? reported.get(OVERFLOW) : report(OVERFLOW);
        return together.counters().asOverflow();
    }

    /** A trip matters more than any endpoint that is closed. Returns false if there is no room. */
    private boolean findPlace(Endpoint endpoint, long now) {
        if (reported.containsKey(endpoint.name())) {
            return true;
        }
        if (eviction.size() >= LIMIT) {
            Endpoint idle = eviction.idle(now);
            boolean inTrouble = endpoint.ownState() != CircuitState.CLOSED;
            Endpoint evicted = idle == null && inTrouble ? eviction.leastUsed(now) : idle;
            if (evicted == null) {
                return false;
            }
            eviction.remove(evicted);
            reported.remove(evicted.name());
            overflow.add(evicted);
            evicted.enterOverflow(overflowAccounts());
        }
        promote(endpoint);
        return true;
    }

    private void promote(Endpoint endpoint) {
        overflow.remove(endpoint);
        reported.put(endpoint.name(), endpoint);
        endpoint.leaveOverflow();
        count(endpoint, true);
    }

    private void count(Endpoint endpoint, boolean lasting) {
        if (hasExactPolicy(endpoint.name()) || endpoint.name().equals(OVERFLOW)) {
            eviction.remove(endpoint);
        } else {
            eviction.add(endpoint, lasting, context.environment().nanos());
        }
    }

    private boolean hasExactPolicy(String name) {
        return context.config().get().policies().hasExactPolicy(name);
    }
}
