package dev.fusebox.benchmarks.fleet;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** What a steady fleet costs, and how fast a change reaches it, beside the bare broadcast. */
final class ChangesBenchmark {
    private static final Duration STEADY = Duration.ofSeconds(30);

    private final Table table;
    private final Server server;
    private final Swarm swarm;

    private ChangesBenchmark(Table table, Server server, Swarm swarm) {
        this.table = table;
        this.server = server;
        this.swarm = swarm;
    }

    static void run(Servers servers, List<Integer> sizes) throws Exception {
        Table table = new Table();
        try (Server bare = servers.bare();
                Swarm swarm = new Swarm(bare)) {
            for (int size : sizes) {
                System.err.println("The bare broadcast, with " + size + " agents");
                swarm.growTo(size);
                table.add("Bare broadcast to the last agent, ms", Rounds.of(() -> {
                    Thread.sleep(300);
                    return swarm.timeToReachAll(() -> bare.send("POST", "/broadcasts", ""));
                }));
            }
            table.add("Bare server's live heap, MB", bare.liveHeapMegabytes());
        }
        Path data = servers.newDataDirectory();
        try (Server server = servers.controlPlane(data);
                Swarm swarm = new Swarm(server)) {
            ChangesBenchmark benchmark = new ChangesBenchmark(table, server, swarm);
            for (int size : sizes) {
                System.err.println("The control plane, with " + size + " agents");
                swarm.growTo(size);
                benchmark.measureSteadyState(data);
                benchmark.measureChanges();
            }
        }
        table.print("Agents", sizes);
    }

    private void measureSteadyState(Path data) throws Exception {
        swarm.awaitInSync();
        // Postgres publishes its counts up to ten seconds late.
        Thread.sleep(11_000);
        long before = Database.rowsWritten(data);
        Thread.sleep(STEADY.toMillis());
        table.add("Rows written a second", (Database.rowsWritten(data) - before) / (double) STEADY.toSeconds());
        table.add("`GET /circuits`, ms", Rounds.of(() -> timeToGet("/circuits")));
        table.add(
                "The first page's requests, ms",
                Rounds.of(() -> timeToGet(
                        "/session",
                        "/overview",
                        "/circuits?limit=50&trends=true",
                        "/fleet",
                        "/overrides",
                        "/events?kind=changes&limit=5")));
        table.add("Live heap, MB", server.liveHeapMegabytes());
    }

    private void measureChanges() throws Exception {
        table.add("Force-open to the last agent, ms", ForceOpens.time(server, swarm));
        String changed = Messages.service(0);
        long started = System.nanoTime();
        Policies.save(server, changed, 1, swarm.agents.size());
        swarm.awaitInSync();
        Thread.sleep(1000);
        table.add(
                "Other services' agents sent anything for a change to one",
                swarm.agents.stream()
                        .filter(agent -> !agent.service.equals(changed) && agent.arrived - started > 0)
                        .count());
        table.add("Streams lost so far", swarm.streamsLost());
    }

    /** The server counts the circuits once for each change, so an instance first says something, to make it count again. */
    private double timeToGet(String... paths) throws InterruptedException {
        swarm.agents.get(0).repeatStates();
        Thread.sleep(300);
        long started = System.nanoTime();
        Stream.of(paths).forEach(path -> server.send("GET", path, ""));
        return (System.nanoTime() - started) / 1e6;
    }
}
