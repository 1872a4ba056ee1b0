package dev.fusebox.benchmarks.fleet;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The simulated agents of one server. */
final class Swarm implements AutoCloseable {
    private static final int STARTED_AT_ONCE = 100;

    final List<SimulatedAgent> agents = new ArrayList<>();

    private final EventLoopGroup loops =
            new NioEventLoopGroup(Runtime.getRuntime().availableProcessors());
    private final Server server;
    private final int firstNumber;

    Swarm(Server server) {
        this(server, 0);
    }

    /** Its instances are numbered from this one on. */
    Swarm(Server server, int firstNumber) {
        this.server = server;
        this.firstNumber = firstNumber;
    }

    void growTo(int size) throws InterruptedException {
        while (agents.size() < size) {
            add(Math.min(STARTED_AT_ONCE, size - agents.size()));
            awaitAll(started -> started.arrivals.get() > 0);
        }
    }

    void add(int count) {
        for (int added = 0; added < count; added++) {
            SimulatedAgent agent = new SimulatedAgent(firstNumber + agents.size(), loops.next(), server);
            agents.add(agent);
            agent.start();
        }
    }

    /** The milliseconds from the start of the action until the last agent has been sent something. */
    double timeToReachAll(Callable<?> action) throws Exception {
        long started = System.nanoTime();
        action.call();
        awaitAll(agent -> agent.arrived - started > 0);
        return millisToLastArrival(started);
    }

    double millisToLastArrival(long since) {
        return agents.stream().mapToLong(agent -> agent.arrived - since).max().orElseThrow() / 1e6;
    }

    void awaitAll(Predicate<SimulatedAgent> done) throws InterruptedException {
        Waiting.until("every agent", () -> agents.stream().allMatch(done));
    }

    /** Until the server shows every agent as running the latest change. */
    void awaitInSync() throws InterruptedException {
        Waiting.until(
                "the fleet to be in sync",
                Duration.ofMillis(300),
                () -> server.send("GET", "/fleet", "")
                                .getJsonObject("instances")
                                .getInteger("inSync")
                        == firstNumber + agents.size());
    }

    int streamsGivenUp() {
        return agents.stream().mapToInt(agent -> agent.streamsGivenUp.get()).sum();
    }

    int streamsLost() {
        return agents.stream().mapToInt(agent -> agent.streamsLost.get()).sum();
    }

    @Override
    public void close() {
        loops.shutdownGracefully(0, 5, TimeUnit.SECONDS).syncUninterruptibly();
    }
}
