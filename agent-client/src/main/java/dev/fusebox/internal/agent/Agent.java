package dev.fusebox.internal.agent;

import dev.fusebox.CircuitState;
import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.LinkStatus;
import dev.fusebox.PolicyOrigin;
import dev.fusebox.Registration;
import dev.fusebox.StateChange;
import dev.fusebox.Statistics;
import dev.fusebox.internal.endpoint.EndpointObserver;
import dev.fusebox.internal.engine.Engine;
import dev.fusebox.internal.link.Address;
import dev.fusebox.internal.link.CurrentLinkStatus;
import dev.fusebox.internal.link.Dialer;
import dev.fusebox.internal.link.ExceptionLookup;
import dev.fusebox.internal.link.Identity;
import dev.fusebox.internal.link.LeaseTraffic;
import dev.fusebox.internal.link.Link;
import dev.fusebox.internal.link.Outbox;
import dev.fusebox.internal.link.Uplink;
import dev.fusebox.internal.snapshot.DiskCache;
import dev.fusebox.internal.snapshot.InitialPolicies;
import dev.fusebox.internal.snapshot.ShareCache;
import dev.fusebox.internal.snapshot.Snapshots;
import dev.fusebox.internal.time.DaemonThreads;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.time.SystemEnvironment;
import dev.fusebox.internal.tls.Trust;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Fusebox}. */
public final class Agent implements Fusebox {
    private static final Duration PATIENCE_FOR_THREADS = Duration.ofSeconds(1);

    private static final System.Logger LOG = System.getLogger("dev.fusebox");

    private final DaemonThreads threads = new DaemonThreads();
    private final SystemEnvironment system = new SystemEnvironment(threads);
    private final BackgroundLog backgroundLog = new BackgroundLog(LOG, threads);
    private final AtomicBoolean closed = new AtomicBoolean();
    private final Engine engine;
    private final Supplier<PolicyOrigin> origin;
    private final @Nullable Link link;
    private final @Nullable DiskCache cache;
    private final @Nullable ShareCache shares;

    /** The operator gives the clock of the engine and the link, from the real one. */
    public Agent(AgentSettings settings, UnaryOperator<Environment> clock) {
        Environment environment = clock.apply(system);
        Identity identity = settings.identity();
        List<Address> addresses = settings.addresses();
        Optional<Trust> trust = settings.trust();
        InitialPolicies initial = new InitialPolicies(identity.defaults(), settings.policiesFromFile());
        Outbox outbox = new Outbox();
        engine = new Engine(
                identity.service(),
                identity.instance(),
                settings.environmentOver(environment),
                addresses.isEmpty() ? EndpointObserver.NONE : outbox,
                settings.propagators(),
                settings.callObservers(),
                addresses.isEmpty() ? LOG : backgroundLog);
        engine.onStateChange(Agent::log);
        if (addresses.isEmpty()) {
            link = null;
            cache = null;
            shares = null;
            LocalControls controls = new LocalControls(engine, initial);
            origin = controls::origin;
            settings.localPolicies().ifPresent(source -> source.start(controls));
            return;
        }
        Dialer dialer = new Dialer(addresses, settings.tokenOrEmpty(), trust, threads);
        cache = new DiskCache(
                settings.cacheLocation(),
                identity.service(),
                addresses.stream().map(Address::toString).toList(),
                threads,
                backgroundLog);
        Snapshots snapshots = new Snapshots(
                engine,
                identity.defaults(),
                (policy, audience) ->
                        audience.includes(policy, identity.service(), identity.instance(), identity.labels()),
                cache,
                environment,
                Clock.systemUTC());
        snapshots.start(initial);
        origin = snapshots::origin;
        ExceptionLookup exceptions = new ExceptionLookup(
                engine,
                environment,
                task -> threads.named("fusebox-classes").newThread(task).start());
        shares = new ShareCache(cache);
        link = new Link(
                dialer,
                new Uplink(identity, engine, outbox, exceptions, environment),
                snapshots,
                new LeaseTraffic(engine.fleet(), shares),
                environment,
                threads,
                backgroundLog);
        outbox.onNews(link::flushSoon);
        engine.fleet().link(shares.read(), link::flushSoon);
        link.start();
    }

    @Override
    public Guard guard(String endpoint) {
        return engine.guard(endpoint);
    }

    @Override
    public boolean awaitReady(Duration timeout) throws InterruptedException {
        return link != null && link.awaitReady(timeout);
    }

    @Override
    public LinkStatus linkStatus() {
        if (closed.get()) {
            return new CurrentLinkStatus(LinkStatus.State.CLOSED);
        }
        return link == null ? new CurrentLinkStatus(LinkStatus.State.STANDALONE) : link.status();
    }

    @Override
    public PolicyOrigin policyOrigin() {
        return origin.get();
    }

    @Override
    public Registration onStateChange(Consumer<? super StateChange> listener) {
        return engine.onStateChange(listener);
    }

    @Override
    public List<Statistics> statistics() {
        return engine.statistics();
    }

    @Override
    public void close() {
        if (!closed.compareAndSet(false, true)) {
            return;
        }
        if (link != null) {
            link.close();
        }
        if (cache != null) {
            cache.close();
        }
        if (shares != null) {
            shares.close();
        }
        backgroundLog.close();
        system.rest();
        engine.rest();
        try {
            threads.awaitEnd(PATIENCE_FOR_THREADS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        RecordCaches.displace();
    }

    private static void log(StateChange change) {
        LOG.log(change.to() == CircuitState.OPEN ? Level.WARNING : Level.INFO, change::toString);
    }
}
