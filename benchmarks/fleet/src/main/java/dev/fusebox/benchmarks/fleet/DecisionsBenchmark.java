package dev.fusebox.benchmarks.fleet;

import java.time.Duration;
import java.util.List;

/** The same fleet and the same calls: without {@code scope: fleet}, with it, and without it again. */
final class DecisionsBenchmark {
    private static final Duration SETTLING = Duration.ofSeconds(30);
    private static final Duration MEASURED = Duration.ofSeconds(60);

    private DecisionsBenchmark() {}

    static void run(Servers servers, int size) throws Exception {
        Table table = new Table();
        try (Server server = servers.controlPlane(servers.newDataDirectory());
                Swarm swarm = new Swarm(server)) {
            swarm.growTo(size);
            swarm.agents.forEach(SimulatedAgent::startCalls);
            Thread.sleep(SETTLING.toMillis());
            table.add("Making calls: force-open to the last agent, ms", ForceOpens.time(server, swarm));
            table.add("Making calls: server and Postgres, % of a core", percentOfCore(server));
            swarm.agents.forEach(agent -> agent.poolCalls(true));
            Thread.sleep(SETTLING.toMillis());
            long before = leaseMessages(swarm);
            table.add("With `scope: fleet`: % of a core", percentOfCore(server));
            table.add(
                    "With `scope: fleet`: its messages a second",
                    (leaseMessages(swarm) - before) / (double) MEASURED.toSeconds());
            table.add("With `scope: fleet`: force-open to the last agent, ms", ForceOpens.time(server, swarm));
            swarm.agents.forEach(agent -> agent.poolCalls(false));
            table.add("Without it again: force-open to the last agent, ms", ForceOpens.time(server, swarm));
            swarm.agents.forEach(SimulatedAgent::stopCalls);
        }
        table.print("Agents", List.of(size));
    }

    private static double percentOfCore(Server server) throws InterruptedException {
        Duration before = server.processorTime();
        Thread.sleep(MEASURED.toMillis());
        return 100.0 * server.processorTime().minus(before).toMillis() / MEASURED.toMillis();
    }

    private static long leaseMessages(Swarm swarm) {
        return swarm.agents.stream()
                .mapToLong(agent -> agent.leaseMessages.get())
                .sum();
    }
}
