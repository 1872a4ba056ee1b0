package dev.fusebox.internal.link;

import com.google.protobuf.ByteString;
import dev.fusebox.LinkStatus;
import dev.fusebox.LinkStatus.State;
import dev.fusebox.internal.fleet.FleetClient;
import dev.fusebox.internal.snapshot.Snapshots;
import dev.fusebox.internal.time.DaemonThreads;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.protocol.cache.PackedAgentMessage;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.Applied;
import dev.fusebox.protocol.v1.Goodbye;
import dev.fusebox.protocol.v1.Heartbeat;
import dev.fusebox.protocol.v1.ServerMessage;
import io.grpc.ManagedChannel;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Keeps one stream to the control plane open, for as long as the agent lives. All its state is on one thread. */
public final class Link implements Connection.Events {
    private static final Duration TICK = Duration.ofMillis(500);
    private static final Duration BETWEEN_NEWS = Duration.ofMillis(25);
    /** A stream that lasted this long was a good one. One that is ended right after each snapshot must back off too. */
    private static final Duration SETTLED = Duration.ofSeconds(5);

    private static final Duration PATIENCE_FOR_GOODBYE = Duration.ofSeconds(2);

    private final Dialer dialer;
    private final Uplink uplink;
    private final Snapshots snapshots;
    private final LeaseTraffic leases;
    private final Environment environment;
    private final System.Logger log;
    private final LinkThread thread;
    private final AtomicBoolean flushPending = new AtomicBoolean();
    private final CountDownLatch readyOrClosed = new CountDownLatch(1);
    private volatile boolean ready;
    private volatile LinkStatus status = new CurrentLinkStatus(State.CONNECTING);

    private Outage outage;
    private @Nullable Connection connection;
    private @Nullable ReplicaSearch search;
    private @Nullable PackedAgentMessage upload;
    private Duration reportInterval = Duration.ofSeconds(5);

    private long connectedAt;
    private volatile long lastFlush;
    private long answerDelayMillis;
    private boolean holdingBack;
    private boolean pollingLeases;
    private boolean diverged;
    private boolean closing;

    public Link(
            Dialer dialer,
            Uplink uplink,
            Snapshots snapshots,
            LeaseTraffic leases,
            Environment environment,
            DaemonThreads threads,
            System.Logger log) {
        this.dialer = dialer;
        this.uplink = uplink;
        this.snapshots = snapshots;
        this.leases = leases;
        this.environment = environment;
        this.log = log;
        this.thread = new LinkThread(environment, threads, this::failed);
        this.outage = new Outage(log);
        lastFlush = environment.nanos() - BETWEEN_NEWS.toNanos();
    }

    public void start() {
        thread.executeEvery(TICK, this::tick);
        thread.execute(this::connect);
    }

    /** Cheap enough for a caller's thread. However fast a breaker flaps, its news goes out in few messages. */
    public void flushSoon() {
        if (flushPending.compareAndSet(false, true)) {
            Runnable flush = () -> {
                lastFlush = environment.nanos();
                flushPending.set(false);
                flush();
            };
            thread.executeAfter(lastFlush + BETWEEN_NEWS.toNanos() - environment.nanos(), flush);
        }
    }

    public boolean awaitReady(Duration timeout) throws InterruptedException {
        return readyOrClosed.await(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS) && ready;
    }

    public LinkStatus status() {
        return status;
    }

    /** If the caller is interrupted, the goodbye goes on without it. */
    public void close() {
        readyOrClosed.countDown();
        thread.execute(this::sayGoodbye);
        try {
            thread.awaitEnd(PATIENCE_FOR_GOODBYE);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void received(Connection from, ServerMessage message, List<ByteString> policies) {
        if (status.state() != State.CONNECTED) {
            status = new CurrentLinkStatus(State.CONNECTED);
            connectedAt = environment.nanos();
            log.log(Level.INFO, () -> "Connected to the control plane at " + from.address());
        }
        switch (message.getKindCase()) {
            case WELCOME -> {
                reportInterval = Duration.ofMillis(message.getWelcome().getReportIntervalMs());
                answerDelayMillis = message.getWelcome().getAnswerDelayMs();
                uplink.welcomed(message.getWelcome());
                flush();
            }
            case SNAPSHOT ->
                applied(snapshots.apply(message.getSnapshot(), policies, message.getServerTimeMs()), message);
            case DIVERGED -> diverged(message);
            case RESET -> snapshots.reset(message.getReset().getEndpoint());
            case TRANSITIONS_STORED -> {
                uplink.transitionsStored(message.getTransitionsStored().getThroughNumber());
                flush();
            }
            case REPORTS_STORED -> {
                uplink.reportsStored(message.getReportsStored().getNumbersList());
                flush();
            }
            case LEASES -> {
                leases.received(message.getLeases());
                flushSoon();
            }
            case HEARTBEAT -> searchIf(message.getHeartbeat().getNoDatabase());
            case KIND_NOT_SET -> {}
        }
    }

    @Override
    public void writable() {
        flush();
    }

    @Override
    public void ended(String why) {
        connection = null;
        searchIf(false);
        uplink.ended();
        if (closing) {
            shutDown();
            return;
        }
        if (status.state() == State.CONNECTED && environment.nanos() - connectedAt >= SETTLED.toNanos()) {
            outage = new Outage(log);
        }
        outage.streamEnded(why, snapshots.origin());
        status = new CurrentLinkStatus(State.CONNECTING, Optional.of(why));
        thread.executeAfter(outage.nanosToNextTry(environment.random()), this::connect);
    }

    private void connect() {
        upload = null;
        Address address = dialer.next();
        try {
            connection = new Connection(address, dialer.open(address, thread.executor), environment, this);
        } catch (RuntimeException e) {
            ended(address + ": " + e);
            return;
        }
        leases.newStream();
        connection.start(uplink.hello(snapshots.holding()));
    }

    private void searchIf(boolean wanted) {
        if (wanted && search == null) {
            search = new ReplicaSearch(dialer, thread, environment, this::moveTo);
            search.askSoon();
        } else if (!wanted && search != null) {
            search.stop();
            search = null;
        }
    }

    private void moveTo(Address address, ManagedChannel channel) {
        search = null;
        if (connection == null || closing) {
            channel.shutdownNow();
            return;
        }
        log.log(Level.INFO, "The replica at " + connection.address() + " has lost its database. Moving to " + address);
        connection.abandon();
        uplink.ended();
        upload = null;
        connection = new Connection(address, channel, environment, this);
        leases.newStream();
        connection.start(uplink.hello(snapshots.holding()));
    }

    private void diverged(ServerMessage message) {
        if (!diverged) {
            log.log(
                    Level.WARNING,
                    "The control plane's database never issued the policies that this agent holds, as after a restore."
                            + " It keeps them until an admin declares that database the truth.");
        }
        if (message.getDiverged().getSendSnapshot()) {
            upload = PackedAgentMessage.newBuilder().setHeld(snapshots.held()).build();
        }
        applied(snapshots.apply(message.getDiverged(), message.getServerTimeMs()), message);
    }

    private void applied(Applied applied, ServerMessage message) {
        uplink.acknowledge(applied);
        diverged = message.hasDiverged();
        ready = true;
        readyOrClosed.countDown();
        if (!holdingBack) {
            holdingBack = true;
            thread.executeAfter(TimeUnit.MILLISECONDS.toNanos(answerDelayMillis), this::answer);
        }
    }

    private void answer() {
        holdingBack = false;
        flush();
    }

    private void tick() {
        if (uplink.nanosSinceReport() >= reportInterval.minus(TICK.dividedBy(2)).toNanos()) {
            uplink.prepareReport();
        }
        flush();
        if (connection != null) {
            connection.endIfSilent();
        }
    }

    /** Leases wait for nothing else, and are looked at more often, but only while there are any. */
    private void sendLeases() {
        leases.sendOn(connection);
        if (leases.isInUse() && !pollingLeases) {
            pollingLeases = true;
            thread.executeAfter(FleetClient.INTERVAL.toNanos(), () -> {
                pollingLeases = false;
                sendLeases();
            });
        }
    }

    private void flush() {
        sendLeases();
        uplink.collectRemoved();
        Connection open = connection;
        while (open != null && open.isWritable() && (!holdingBack || closing)) {
            Optional<AgentMessage> message = uplink.next();
            if (message.isEmpty() && upload != null) {
                open.send(upload);
                upload = null;
                continue;
            }
            if (message.isEmpty() && !open.owesHeartbeat()) {
                return;
            }
            open.send(message.orElseGet(() -> AgentMessage.newBuilder()
                    .setHeartbeat(Heartbeat.getDefaultInstance())
                    .build()));
        }
    }

    private void sayGoodbye() {
        closing = true;
        Connection open = connection;
        if (open == null) {
            shutDown();
            return;
        }
        thread.executeAfter(PATIENCE_FOR_GOODBYE.toNanos() / 2, () -> open.end("closed"));
        uplink.prepareLastReport();
        flush();
        leases.leaveOn(open);
        open.finish(AgentMessage.newBuilder()
                .setGoodbye(Goodbye.getDefaultInstance())
                .build());
    }

    private void shutDown() {
        dialer.close();
        thread.shutDown();
    }

    /** Ending the stream leads to a new one, whatever state the task has left. */
    private void failed(Throwable cause) {
        log.log(Level.ERROR, "The link to the control plane failed unexpectedly", cause);
        if (connection != null) {
            connection.end(cause.toString());
        }
    }
}
