package dev.fusebox.benchmarks.fleet;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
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

    Swarm(Server server) {
        this.server = server;
    }

    void growTo(int size) throws InterruptedException {
        while (agents.size() < size) {
            SimulatedAgent agent = new SimulatedAgent(agents.size(), loops.next(), server);
            agents.add(agent);
            agent.start();
            if (agents.size() % STARTED_AT_ONCE == 0) {
                awaitAll(started -> started.arrivals.get() > 0);
            }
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

    @Override
    public void close() {
        loops.shutdownGracefully(0, 5, TimeUnit.SECONDS).syncUninterruptibly();
    }
}
