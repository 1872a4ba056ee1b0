package dev.fusebox.benchmarks.fleet;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Grows one replica's fleet through the sizes, and stops early if it refuses an agent or loses a stream. */
final class CapacityBenchmark {
    /** Every agent reports once in this time. */
    private static final Duration INTERVAL = Duration.ofSeconds(30);

    private static final int STEP = 100;

    private CapacityBenchmark() {}

    static void run(Servers servers, List<Integer> sizes) throws Exception {
        Table table = new Table();
        List<Integer> held = new ArrayList<>();
        try (Server server = servers.controlPlane(servers.newDataDirectory());
                Swarm swarm = new Swarm(server)) {
            for (int size : sizes) {
                System.err.println("Growing the fleet to " + size);
                if (!grow(swarm, size)) {
                    long connected = swarm.agents.stream()
                            .filter(agent -> agent.connected)
                            .count();
                    System.out.println("The replica began to refuse or lose streams with " + connected + " agents.");
                    break;
                }
                held.add(size);
                measure(table, server, swarm);
            }
        }
        table.print("Agents", held);
    }

    private static boolean grow(Swarm swarm, int size) throws InterruptedException {
        int lostBefore = swarm.streamsLost();
        while (swarm.agents.size() < size && swarm.streamsLost() == lostBefore) {
            swarm.add(STEP);
            swarm.awaitAll(agent -> agent.arrivals.get() > 0 || agent.streamsLost.get() > 0);
        }
        return swarm.streamsLost() == lostBefore;
    }

    private static void measure(Table table, Server server, Swarm swarm) throws Exception {
        swarm.awaitInSync();
        table.add("Force-open to the last agent, ms", ForceOpens.time(server, swarm));
        Duration own = server.ownProcessorTime();
        Duration postgres = server.postgresProcessorTime();
        Thread.sleep(INTERVAL.toMillis());
        table.add("The server, % of a core", percent(server.ownProcessorTime().minus(own)));
        table.add(
                "Postgres, % of a core", percent(server.postgresProcessorTime().minus(postgres)));
        table.add("Live heap, MB", server.liveHeapMegabytes());
        table.add("Streams lost so far", swarm.streamsLost());
    }

    private static double percent(Duration used) {
        return 100.0 * used.toMillis() / INTERVAL.toMillis();
    }
}
