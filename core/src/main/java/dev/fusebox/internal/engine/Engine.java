package dev.fusebox.internal.engine;

import dev.fusebox.Guard;
import dev.fusebox.Registration;
import dev.fusebox.StateChange;
import dev.fusebox.Statistics;
import dev.fusebox.internal.bulkhead.SharedBulkheads;
import dev.fusebox.internal.call.GuardView;
import dev.fusebox.internal.context.Propagators;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.EndpointObserver;
import dev.fusebox.internal.endpoint.Endpoints;
import dev.fusebox.internal.endpoint.EngineContext;
import dev.fusebox.internal.endpoint.InstanceConfig;
import dev.fusebox.internal.events.Listeners;
import dev.fusebox.internal.fleet.FleetClient;
import dev.fusebox.internal.override.ActiveOverride;
import dev.fusebox.internal.policy.Candidates;
import dev.fusebox.internal.policy.PolicyEntry;
import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.ratelimit.SharedRateLimiters;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.time.Environment.Timer;
import dev.fusebox.spi.CallObserver;
import dev.fusebox.spi.ContextPropagator;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** The endpoints of one instance, and the policies and overrides that they run under. Calls never take its lock. */
public final class Engine {
    private final String service;
    private final String instance;
    private final Environment environment;
    private final Listeners listeners;
    private final Endpoints endpoints;
    private final FleetClient fleet;
    private final System.Logger log;
    private volatile InstanceConfig config;
    private Timer expiryTimer = Timer.NONE;

    public Engine(String service, String instance, Environment environment, EndpointObserver observer) {
        this(service, instance, environment, observer, List.of(), List.of(), System.getLogger("dev.fusebox"));
    }

    public Engine(
            String service,
            String instance,
            Environment environment,
            EndpointObserver observer,
            List<ContextPropagator> propagators,
            List<CallObserver> callObservers,
            System.Logger log) {
        this.service = service;
        this.instance = instance;
        this.environment = environment;
        this.log = log;
        PolicySet none = new PolicySet(service, List.of());
        this.config = new InstanceConfig(
                none,
                List.of(),
                new SharedBulkheads(none, environment),
                new SharedRateLimiters(none, environment),
                Candidates.NONE,
                null);
        this.listeners = new Listeners(environment::isolate);
        this.fleet = new FleetClient(environment, log);
        this.endpoints = new Endpoints(new EngineContext(
                environment,
                observer,
                listeners,
                fleet,
                new Propagators(propagators),
                callObservers,
                log,
                () -> config,
                GuardView::of));
    }

    /** For whatever is logged on the thread that applies changes, which a slow handler must not hold up. */
    public System.Logger log() {
        return log;
    }

    public FleetClient fleet() {
        return fleet;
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

    public void apply(Collection<? extends PolicyEntry> policies, Collection<ActiveOverride> overrides) {
        apply(policies, overrides, Candidates.NONE);
    }

    /** Replaces all policies and overrides, keeping the state of every endpoint. What is meant for others is left out. */
    public synchronized void apply(
            Collection<? extends PolicyEntry> policies, Collection<ActiveOverride> overrides, Candidates candidates) {
        PolicySet running = new PolicySet(service, policies).withDrafts(candidates.canaries());
        PolicySet promoted = candidates.shadows().isEmpty() ? null : running.withDrafts(candidates.shadows());
        config.sharedBulkheads().update(running);
        config.sharedRateLimiters().update(running);
        run(new InstanceConfig(
                running, own(overrides), config.sharedBulkheads(), config.sharedRateLimiters(), candidates, promoted));
    }

    /** Replaces only the overrides, which takes as long however many policies there are. */
    public synchronized void applyOverrides(Collection<ActiveOverride> overrides) {
        run(config.withOverrides(own(overrides)));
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

    private List<ActiveOverride> own(Collection<ActiveOverride> overrides) {
        return overrides.stream()
                .filter(override -> override.scope().reaches(service, instance))
                .toList();
    }

    private void run(InstanceConfig changed) {
        config = changed;
        long now = environment.nanos();
        endpoints.refresh();
        scheduleExpiry(now);
    }

    /** A call notices an expiry by itself. This is for the endpoints that get none, whose state is still reported. */
    private void scheduleExpiry(long now) {
        expiryTimer.cancel();
        if (environment.isAtRest()) {
            return;
        }
        config.overrides().stream()
                .filter(override -> override.expiry().isPresent())
                .mapToLong(override -> override.remaining(now))
                .filter(remaining -> remaining > 0)
                .min()
                .ifPresent(remaining ->
                        expiryTimer = environment.schedule(remaining, () -> environment.resume(this::expire)));
    }

    private synchronized void expire() {
        long now = environment.nanos();
        endpoints.all().forEach(endpoint -> endpoint.pipeline(now));
        scheduleExpiry(now);
    }
}
