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
import java.util.Objects;
import java.util.UUID;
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

    private static final AgentMessage HEARTBEAT = AgentMessage.newBuilder()
            .setHeartbeat(Heartbeat.getDefaultInstance())
            .build();

    final String service;

    /** When the last snapshot or broadcast came, and how many have. */
    volatile long arrived;

    final AtomicInteger arrivals = new AtomicInteger();
    final AtomicInteger streamsLost = new AtomicInteger();
    volatile boolean forcedOpen;
    final AtomicInteger leaseMessages = new AtomicInteger();

    private final Hello.Builder hello;
    private final EventLoop loop;
    private final Server server;
    private final long started = System.nanoTime();
    private @Nullable ManagedChannel channel;
    private @Nullable ClientCall<AgentMessage, ServerMessage> call;
    private @Nullable PooledCalls pooled;
    private @Nullable Future<?> calling;
    private boolean pooling;
    private long reportInterval;
    private long answerDelayMillis;
    private long nextReport;
    private long reports;
    private long lastSent;
    private long lastHeard;
    private boolean statesSent;
    private int failures;

    SimulatedAgent(int number, EventLoop loop, Server server) {
        this.service = Messages.service(number % Messages.SERVICES);
        this.loop = loop;
        this.server = server;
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
        loop.execute(() -> send(Messages.states(service, 1, Snapshot.getDefaultInstance())));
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
        statesSent = false;
        reportInterval = 0;
        lastHeard = System.nanoTime();
        begun.start(
                new ClientCall.Listener<>() {
                    @Override
                    public void onMessage(ServerMessage message) {
                        receive(message);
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
            reportInterval = TimeUnit.MILLISECONDS.toNanos(message.getWelcome().getReportIntervalMs());
            answerDelayMillis = message.getWelcome().getAnswerDelayMs();
            nextReport = lastHeard + ThreadLocalRandom.current().nextLong(reportInterval);
        } else if (message.hasLeases() && pooled != null) {
            pooled.receive(message.getLeases());
        } else if (message.hasSnapshot() || message.hasReset()) {
            arrived = lastHeard;
            forcedOpen = message.getSnapshot().getOverridesCount() > 0;
            arrivals.incrementAndGet();
        }
        if (message.hasSnapshot()) {
            failures = 0;
            hello.setHolding(Messages.applied(message.getSnapshot()));
            loop.schedule(() -> answer(message.getSnapshot()), answerDelayMillis, TimeUnit.MILLISECONDS);
        }
    }

    private void answer(Snapshot snapshot) {
        if (call != null) {
            send(Messages.states(service, statesSent ? 1 : Messages.CIRCUITS, snapshot));
            send(AgentMessage.newBuilder()
                    .setApplied(Messages.applied(snapshot))
                    .build());
            statesSent = true;
        }
    }

    private void tick() {
        long now = System.nanoTime();
        if (call == null || channel == null || server.isBare()) {
            return;
        }
        if (now - lastHeard > Wire.SILENCE.toNanos()) {
            channel.shutdownNow();
        } else if (statesSent && reportInterval > 0 && now - nextReport >= 0) {
            nextReport += reportInterval;
            send(Messages.report(service, ++reports, TimeUnit.NANOSECONDS.toMillis(reportInterval)));
        } else if (now - lastSent >= Wire.HEARTBEAT.toNanos()) {
            send(HEARTBEAT);
        }
    }

    private void send(AgentMessage message) {
        lastSent = System.nanoTime();
        Objects.requireNonNull(call).sendMessage(message);
    }
}
