package dev.fusebox.internal.engine;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.Guard;
import dev.fusebox.Registration;
import dev.fusebox.StateChange;
import dev.fusebox.Statistics;
import dev.fusebox.internal.bulkhead.Compartment;
import dev.fusebox.internal.events.Listeners;
import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.time.Environment.Timer;
import dev.fusebox.spi.ContextPropagator;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The endpoints of one instance, and the policies and overrides that they run under. Calls never take its lock. */
public final class Engine {
    private final String service;
    private final String instance;
    private final Environment environment;
    private final Listeners listeners;
    private final Endpoints endpoints;
    private volatile Directives directives;
    private Timer expiryTimer = Timer.NONE;

    public Engine(String service, String instance, Environment environment, Observer observer) {
        this(service, instance, environment, observer, List.of());
    }

    public Engine(
            String service,
            String instance,
            Environment environment,
            Observer observer,
            List<ContextPropagator> propagators) {
        this.service = service;
        this.instance = instance;
        this.environment = environment;
        this.directives = new Directives(new PolicySet(service, List.of()), List.of(), Map.of(), Candidates.NONE, null);
        this.listeners = new Listeners(environment::isolate);
        this.endpoints =
                new Endpoints(new Surroundings(environment, observer, listeners, propagators, () -> directives));
    }

    public Guard guard(String name) {
        return endpoints.named(name).guard();
    }

    public Collection<Endpoint> endpoints() {
        return endpoints.all();
    }

    public Registration onStateChange(Consumer<? super StateChange> listener) {
        return listeners.add(listener);
    }

    public List<Statistics> statistics() {
        return endpoints.all().stream()
                .map(Endpoint::statistics)
                .sorted(Comparator.comparing(Statistics::endpoint))
                .toList();
    }

    public void apply(Collection<VersionedPolicy> policies, Collection<ActiveOverride> overrides) {
        apply(policies, overrides, Candidates.NONE);
    }

    /** Replaces all policies and overrides, keeping the state of every endpoint. What is meant for others is left out. */
    public synchronized void apply(
            Collection<VersionedPolicy> policies, Collection<ActiveOverride> overrides, Candidates candidates) {
        directives = new Directives(
                new PolicySet(service, policies),
                overrides.stream()
                        .filter(override -> override.scope().reaches(service, instance))
                        .toList(),
                sharedCompartments(policies),
                candidates,
                candidates.promoted(service, policies));
        long now = environment.nanos();
        endpoints.refresh();
        scheduleExpiry(now);
    }

    /** Closes the matching breakers and empties their windows. */
    public void reset(Scope scope) {
        endpoints.includingOverflow().stream()
                .filter(endpoint -> scope.matchesEndpoint(endpoint.name()))
                .forEach(Endpoint::reset);
    }

    /** Drops every timer that no running call needs. Rest the environment first, or they may be set again. */
    public synchronized void rest() {
        expiryTimer.cancel();
        endpoints.includingOverflow().forEach(Endpoint::rest);
    }

    private Map<String, Compartment> sharedCompartments(Collection<VersionedPolicy> policies) {
        Map<String, Compartment> shared = new HashMap<>();
        for (VersionedPolicy policy : policies) {
            policy.policy().bulkhead().filter(BulkheadPolicy::shared).ifPresent(bulkhead -> {
                String key = Directives.compartmentKey(policy);
                Compartment compartment = directives.sharedCompartments().getOrDefault(key, new Compartment(0));
                compartment.resize(bulkhead.maxConcurrent(), Directives.queueOf(bulkhead));
                shared.put(key, compartment);
            });
        }
        return shared;
    }

    /** A call notices an expiry by itself. This is for the endpoints that get none, whose state is still reported. */
    private void scheduleExpiry(long now) {
        expiryTimer.cancel();
        if (environment.isAtRest()) {
            return;
        }
        directives.overrides().stream()
                .filter(override -> override.expiry().isPresent())
                .mapToLong(override -> override.remaining(now))
                .filter(remaining -> remaining > 0)
                .min()
                .ifPresent(remaining ->
                        expiryTimer = environment.schedule(remaining, () -> environment.resume(this::expire)));
    }

    private synchronized void expire() {
        long now = environment.nanos();
        endpoints.all().forEach(endpoint -> endpoint.rules(now));
        scheduleExpiry(now);
    }
}
