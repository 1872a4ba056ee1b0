package dev.fusebox.benchmarks.fleet;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.logging.LogManager;
import java.util.stream.Stream;

/** The arguments are the two servers' jars, an empty data directory, and the sizes of fleet in rising order. */
public final class FleetBenchmark {
    private static final int WARM_UP_ROUNDS = 4;
    private static final int ROUNDS = 7;
    private static final Duration STEADY = Duration.ofSeconds(30);
    private static final String FORCE_OPEN =
            "{'action': 'force-open', 'endpoint': 'dependency-0/*', 'reason': 'Benchmark'}";

    private final Table table;
    private final Server server;
    private final Swarm swarm;

    private FleetBenchmark(Table table, Server server, Swarm swarm) {
        this.table = table;
        this.server = server;
        this.swarm = swarm;
    }

    public static void main(String... args) throws Exception {
        LogManager.getLogManager().reset();
        List<Integer> sizes = Stream.of(args).skip(3).map(Integer::valueOf).toList();
        Table table = new Table();
        try (Server bare = new Server(Path.of(args[0]), null);
                Swarm swarm = new Swarm(bare)) {
            for (int size : sizes) {
                System.err.println("The bare broadcast, with " + size + " agents");
                swarm.growTo(size);
                table.add("Bare broadcast to the last agent, ms", rounds(() -> {
                    Thread.sleep(300);
                    return swarm.timeToReachAll(() -> bare.send("POST", "/broadcasts", ""));
                }));
            }
            table.add("Bare server's live heap, MB", bare.liveHeapMegabytes());
        }
        Path data = Path.of(args[2]);
        try (Server server = new Server(Path.of(args[1]), data);
                Swarm swarm = new Swarm(server)) {
            FleetBenchmark benchmark = new FleetBenchmark(table, server, swarm);
            Policies.saveAll(server);
            for (int size : sizes) {
                System.err.println("The control plane, with " + size + " agents");
                swarm.growTo(size);
                benchmark.measureSteadyState(data);
                benchmark.measureChanges();
            }
            benchmark.measureFleetScope();
            benchmark.measureRestart();
        }
        table.print("Agents", sizes);
        System.exit(0);
    }

    private void measureSteadyState(Path data) throws Exception {
        awaitInSync();
        // Postgres publishes its counts up to ten seconds late.
        Thread.sleep(11_000);
        long before = Database.rowsWritten(data);
        Thread.sleep(STEADY.toMillis());
        table.add("Rows written a second", (Database.rowsWritten(data) - before) / (double) STEADY.toSeconds());
        table.add("`GET /circuits`, ms", rounds(() -> timeToGet("/circuits")));
        table.add(
                "The first page's requests, ms",
                rounds(() -> timeToGet(
                        "/session",
                        "/overview",
                        "/circuits?limit=50&trends=true",
                        "/fleet",
                        "/overrides",
                        "/events?kind=changes&limit=5")));
        table.add("Live heap, MB", server.liveHeapMegabytes());
    }

    private void measureChanges() throws Exception {
        table.add("Force-open to the last agent, ms", timeForceOpens());
        String changed = Messages.service(0);
        long started = System.nanoTime();
        Policies.save(server, changed, 1, swarm.agents.size());
        awaitInSync();
        Thread.sleep(1000);
        table.add(
                "Other services' agents sent anything for a change to one",
                swarm.agents.stream()
                        .filter(agent -> !agent.service.equals(changed) && agent.arrived - started > 0)
                        .count());
        table.add(
                "Streams lost so far",
                swarm.agents.stream().mapToInt(agent -> agent.streamsLost.get()).sum());
    }

    private List<Double> timeForceOpens() throws Exception {
        return rounds(() -> {
            double millis = swarm.timeToReachAll(() -> server.send("POST", "/overrides", FORCE_OPEN));
            awaitInSync();
            server.send(
                    "DELETE",
                    "/overrides/"
                            + server.send("GET", "/overrides", "")
                                    .getJsonArray("items")
                                    .getJsonObject(0)
                                    .getString("id"),
                    "");
            awaitInSync();
            return millis;
        });
    }

    /** The same fleet and the same calls: without {@code scope: fleet}, with it, and without it again. */
    private void measureFleetScope() throws Exception {
        swarm.agents.forEach(SimulatedAgent::startCalls);
        Thread.sleep(STEADY.toMillis());
        table.add("Making calls: server and Postgres, % of a core", percentOfCore());
        table.add("Making calls: force-open to the last agent, ms", timeForceOpens());
        swarm.agents.forEach(agent -> agent.poolCalls(true));
        Thread.sleep(STEADY.toMillis());
        long before = leaseMessages();
        table.add("With `scope: fleet`: % of a core", percentOfCore());
        table.add(
                "With `scope: fleet`: its messages a second", (leaseMessages() - before) / (2.0 * STEADY.toSeconds()));
        table.add("With `scope: fleet`: force-open to the last agent, ms", timeForceOpens());
        swarm.agents.forEach(agent -> agent.poolCalls(false));
        table.add("Without it again: force-open to the last agent, ms", timeForceOpens());
        swarm.agents.forEach(SimulatedAgent::stopCalls);
    }

    private double percentOfCore() throws InterruptedException {
        Duration before = server.processorTime();
        Thread.sleep(2 * STEADY.toMillis());
        return 100.0 * server.processorTime().minus(before).toMillis() / (2 * STEADY.toMillis());
    }

    private long leaseMessages() {
        return swarm.agents.stream()
                .mapToLong(agent -> agent.leaseMessages.get())
                .sum();
    }

    /** The force-open is sent the moment that the port opens, and so into the thick of the reconnections. */
    private void measureRestart() throws Exception {
        System.err.println("Killing the control plane");
        long killed = System.nanoTime();
        server.killAndStartAgain();
        long listening = System.nanoTime();
        server.send("POST", "/overrides", FORCE_OPEN);
        table.add("After `kill -9`: listening again, s", (listening - killed) / 1e9);
        table.add("From then: a force-open is saved, ms", (System.nanoTime() - listening) / 1e6);
        swarm.awaitAll(agent -> agent.forcedOpen);
        table.add("From then: every agent is back and has it, s", swarm.millisToLastArrival(listening) / 1000);
        awaitInSync();
    }

    private void awaitInSync() throws InterruptedException {
        Thread.sleep(300);
        Waiting.until(
                "the fleet to be in sync",
                () -> server.send("GET", "/fleet", "")
                                .getJsonObject("instances")
                                .getInteger("inSync")
                        == swarm.agents.size());
    }

    /** The server counts the circuits once for each change, so an instance first says something, to make it count again. */
    private double timeToGet(String... paths) throws InterruptedException {
        swarm.agents.get(0).repeatStates();
        Thread.sleep(300);
        long started = System.nanoTime();
        Stream.of(paths).forEach(path -> server.send("GET", path, ""));
        return (System.nanoTime() - started) / 1e6;
    }

    private static List<Double> rounds(Callable<Double> round) throws Exception {
        List<Double> samples = new ArrayList<>();
        while (samples.size() < WARM_UP_ROUNDS + ROUNDS) {
            samples.add(round.call());
        }
        return samples.subList(WARM_UP_ROUNDS, samples.size());
    }
}
