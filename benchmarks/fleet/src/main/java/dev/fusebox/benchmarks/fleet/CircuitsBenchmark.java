package dev.fusebox.benchmarks.fleet;

import io.vertx.core.json.JsonArray;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.logging.LogManager;

/** What circuits cost: the disk for their traffic, and a page of them. The arguments are the server's jar and an empty data directory. */
public final class CircuitsBenchmark {
    private static final int WARM_UP_ROUNDS = 5;
    private static final int ROUNDS = 15;
    private static final String PAGE = "/circuits?limit=50";
    private static final String FORCE_OPEN =
            "{'action': 'force-open', 'endpoint': 'dependency-0/*', 'reason': 'Benchmark'}";

    private CircuitsBenchmark() {}

    public static void main(String... args) throws Exception {
        LogManager.getLogManager().reset();
        Path data = Path.of(args[1]);
        try (Server server = Server.controlPlane(Path.of(args[0]), data);
                Database database = new Database(data);
                Swarm swarm = new Swarm(server)) {
            TrafficDisk.measure(database);
            swarm.growTo(Messages.SERVICES);
            // The rates are worked out from the reports of nearly two minutes.
            Thread.sleep(120_000);
            Table table = new Table();
            table.add(
                    "A page after an instance has reported a state, ms",
                    rounds(server, round -> swarm.agents.get(round).repeatStates()));
            table.add(
                    "A page after an override has changed every service, ms",
                    rounds(server, round -> forceOrRelease(server)));
            table.print("Circuits", List.of(Messages.SERVICES * Messages.CIRCUITS));
        }
        System.exit(0);
    }

    private static void forceOrRelease(Server server) {
        JsonArray active = server.send("GET", "/overrides", "").getJsonArray("items");
        if (active.isEmpty()) {
            server.send("POST", "/overrides", FORCE_OPEN);
        } else {
            server.send("DELETE", "/overrides/" + active.getJsonObject(0).getString("id"), "");
        }
    }

    private static List<Double> rounds(Server server, IntConsumer change) throws InterruptedException {
        List<Double> samples = new ArrayList<>();
        for (int round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
            change.accept(round);
            Thread.sleep(2300);
            long started = System.nanoTime();
            server.send("GET", PAGE, "");
            samples.add((System.nanoTime() - started) / 1e6);
        }
        return samples.subList(WARM_UP_ROUNDS, samples.size());
    }
}
