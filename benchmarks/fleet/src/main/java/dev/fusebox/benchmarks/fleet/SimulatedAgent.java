package dev.fusebox.benchmarks.fleet;

import dev.fusebox.Backoff;
import dev.fusebox.internal.fleet.FleetClient;
import dev.fusebox.internal.policy.Capabilities;
import dev.fusebox.internal.retry.Delays;
import dev.fusebox.protocol.Wire;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.ControlPlaneGrpc;
import dev.fusebox.protocol.v1.Heartbeat;
import dev.fusebox.protocol.v1.Hello;
import dev.fusebox.protocol.v1.OverrideOrder;
import dev.fusebox.protocol.v1.ServerMessage;
import dev.fusebox.protocol.v1.Snapshot;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.netty.NettyChannelBuilder;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The agent's side of the protocol with no engine behind it, on a connection of its own. It acknowledges, reports, sends
 * heartbeats and reconnects when the real one would. All its state is on one event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for its timers.
final class SimulatedAgent {
    /** The agent's own. */
    private static final Delays RECONNECTS = new Delays(Backoff.EQUAL_JITTER, 250_000_000, 2, 15_000_000_000L, 0);

    /** Only a stream that lasted this long resets the backoff. */
    private static final Duration SETTLED = Duration.ofSeconds(5);

    private static final AgentMessage HEARTBEAT = AgentMessage.newBuilder()
            .setHeartbeat(Heartbeat.getDefaultInstance())
            .build();

    final String service;

    /** When the last snapshot or broadcast came, and how many have. */
    volatile long arrived;

    final AtomicInteger arrivals = new AtomicInteger();
    final AtomicInteger streamsLost = new AtomicInteger();
    final AtomicInteger streamsGivenUp = new AtomicInteger();
    final AtomicInteger leaseMessages = new AtomicInteger();

    /** Whether the server has taken its connection, even if it has not answered yet. */
    volatile boolean connected;

    /** When the first snapshot or broadcast came on its latest stream that had one. */
    volatile long answered;

    /** When it first had each override that it runs, by the override's id. */
    final Map<String, Long> overridesSince = new ConcurrentHashMap<>();

    private final Hello.Builder hello;
    private final EventLoop loop;
    private final Server server;
    private final SimulatedReports reports;
    private final long started = System.nanoTime();
    private @Nullable ManagedChannel channel;
    private @Nullable ClientCall<AgentMessage, ServerMessage> call;
    private @Nullable PooledCalls pooled;
    private @Nullable Future<?> calling;
    private Snapshot running = Snapshot.getDefaultInstance();
    private boolean pooling;
    private long answerDelayMillis;
    private long lastSent;
    private long lastHeard;
    private boolean answeredOnThisStream;
    private boolean holdingBack;
    private int statesOwed;
    private boolean acknowledgementOwed;
    private int failures;

    SimulatedAgent(int number, EventLoop loop, Server server) {
        this.service = Messages.service(number % Messages.SERVICES);
        this.loop = loop;
        this.server = server;
        this.reports = new SimulatedReports(service);
        hello = Hello.newBuilder()
                .setService(service)
                .setInstance("instance-" + number)
                .setStartId(UUID.randomUUID().toString())
                .setAgentVersion("simulated")
                .addAllCapabilities(Capabilities.declared())
                .putLabels("zone", "zone-" + number % 3);
    }

    void start() {
        loop.execute(this::connect);
        loop.scheduleWithFixedDelay(this::tick, ThreadLocalRandom.current().nextInt(500), 500, TimeUnit.MILLISECONDS);
    }

    /** From now on it also makes calls, with an engine of its own. */
    void startCalls() {
        PooledCalls calls = new PooledCalls(service, hello.getInstance());
        long interval = FleetClient.INTERVAL.toMillis();
        loop.execute(() -> pooled = calls);
        calling = loop.scheduleAtFixedRate(
                () -> calls.step().filter(message -> pooling && call != null).ifPresent(message -> {
                    leaseMessages.incrementAndGet();
                    send(message);
                }),
                ThreadLocalRandom.current().nextLong(interval),
                interval,
                TimeUnit.MILLISECONDS);
    }

    /** Whether it says what those calls make it say under {@code scope: fleet}. They cost its own JVM the same either way. */
    void poolCalls(boolean on) {
        loop.execute(() -> {
            pooling = on;
            Objects.requireNonNull(pooled).reportAgain();
        });
    }

    void stopCalls() {
        Objects.requireNonNull(calling).cancel(false);
    }

    void repeatStates() {
        loop.execute(() -> send(Messages.states(service, 1, running)));
    }

    /** Whether it still keeps a report that it made before that time. */
    CompletableFuture<Boolean> hasUnconfirmedReportFrom(long time) {
        return CompletableFuture.supplyAsync(() -> reports.hasUnconfirmedFrom(time), loop);
    }

    private void connect() {
        ManagedChannel opened = NettyChannelBuilder.forAddress(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), server.port))
                .eventLoopGroup(loop)
                .channelType(NioSocketChannel.class)
                .flowControlWindow(1 << 20)
                .executor(loop)
                .disableRetry()
                .usePlaintext()
                .build();
        ClientCall<AgentMessage, ServerMessage> begun =
                opened.newCall(ControlPlaneGrpc.getConnectMethod(), CallOptions.DEFAULT);
        channel = opened;
        call = begun;
        answeredOnThisStream = false;
        statesOwed = Messages.CIRCUITS;
        acknowledgementOwed = false;
        reports.newStream();
        lastHeard = System.nanoTime();
        begun.start(
                new ClientCall.Listener<>() {
                    @Override
                    public void onMessage(ServerMessage message) {
                        receive(message);
                    }

                    @Override
                    public void onReady() {
                        connected = true;
                        flush();
                    }

                    @Override
                    public void onClose(Status status, Metadata trailers) {
                        opened.shutdownNow();
                        reconnectLater();
                    }
                },
                Wire.withToken(Server.AGENT_TOKEN));
        begun.request(Integer.MAX_VALUE);
        send(AgentMessage.newBuilder()
                .setHello(hello.setUptimeMs((System.nanoTime() - started) / 1_000_000))
                .build());
    }

    private void reconnectLater() {
        call = null;
        connected = false;
        if (answeredOnThisStream && System.nanoTime() - answered >= SETTLED.toNanos()) {
            failures = 0;
        }
        streamsLost.incrementAndGet();
        if (!loop.isShuttingDown()) {
            loop.schedule(
                    this::connect,
                    RECONNECTS.before(++failures, 0, ThreadLocalRandom.current().nextDouble()),
                    TimeUnit.NANOSECONDS);
        }
    }

    private void receive(ServerMessage message) {
        lastHeard = System.nanoTime();
        if (message.hasWelcome()) {
            reports.welcomed(message.getWelcome().getReportIntervalMs(), lastHeard);
            answerDelayMillis = message.getWelcome().getAnswerDelayMs();
            flush();
        } else if (message.hasReportsStored()) {
            reports.stored(message.getReportsStored().getNumbersList());
        } else if (message.hasLeases() && pooled != null) {
            pooled.receive(message.getLeases());
        } else if (message.hasSnapshot()) {
            apply(message.getSnapshot());
            noteArrival();
        } else if (message.hasReset()) {
            noteArrival();
        }
    }

    private void noteArrival() {
        arrived = lastHeard;
        if (!answeredOnThisStream) {
            answeredOnThisStream = true;
            answered = lastHeard;
        }
        arrivals.incrementAndGet();
    }

    private void apply(Snapshot snapshot) {
        int changed = Math.max(1, Math.max(running.getOverridesCount(), snapshot.getOverridesCount()));
        statesOwed = Math.max(statesOwed, changed);
        running = snapshot.toBuilder().clearPolicies().build();
        List<String> ids =
                running.getOverridesList().stream().map(OverrideOrder::getId).toList();
        overridesSince.keySet().retainAll(ids);
        ids.forEach(id -> overridesSince.putIfAbsent(id, lastHeard));
        hello.setHolding(Messages.applied(running));
        acknowledgementOwed = true;
        if (!holdingBack) {
            holdingBack = true;
            loop.schedule(this::answer, answerDelayMillis, TimeUnit.MILLISECONDS);
        }
    }

    private void answer() {
        holdingBack = false;
        flush();
    }

    /** The bare server never speaks again, and is spared the heartbeats too. */
    private void tick() {
        long now = System.nanoTime();
        reports.tick(now);
        if (call == null || channel == null || (server.isBare() && answeredOnThisStream)) {
            return;
        }
        flush();
        if (now - lastHeard > Wire.SILENCE.toNanos()) {
            streamsGivenUp.incrementAndGet();
            channel.shutdownNow();
        }
    }

    /** In the real agent's order. It does not wait for the server's first message. */
    private void flush() {
        if (call == null || !call.isReady() || holdingBack) {
            return;
        }
        if (statesOwed > 0) {
            send(Messages.states(service, statesOwed, running));
            statesOwed = 0;
        }
        if (acknowledgementOwed) {
            send(AgentMessage.newBuilder().setApplied(Messages.applied(running)).build());
            acknowledgementOwed = false;
        }
        reports.sendDue(System.nanoTime(), this::send);
        if (System.nanoTime() - lastSent >= Wire.HEARTBEAT.toNanos()) {
            send(HEARTBEAT);
        }
    }

    private void send(AgentMessage message) {
        lastSent = System.nanoTime();
        Objects.requireNonNull(call).sendMessage(message);
    }
}
