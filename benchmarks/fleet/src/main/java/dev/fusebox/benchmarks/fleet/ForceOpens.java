package dev.fusebox.benchmarks.fleet;

import io.vertx.core.json.JsonArray;
import java.util.List;

/** Overrides that reach every service. */
final class ForceOpens {
    private ForceOpens() {}

    /** Returns its id, once it is saved. */
    static String start(Server server, int dependency) {
        String order = "{'action': 'force-open', 'endpoint': 'dependency-%d/*', 'reason': 'Benchmark'}";
        return server.send("POST", "/overrides", order.formatted(dependency)).getString("id");
    }

    static void releaseAll(Server server) {
        JsonArray active = server.send("GET", "/overrides", "").getJsonArray("items");
        for (int index = 0; index < active.size(); index++) {
            server.send("DELETE", "/overrides/" + active.getJsonObject(index).getString("id"), "");
        }
    }

    /** The milliseconds from the request to the last agent, in each round. */
    static List<Double> time(Server server, Swarm swarm) throws Exception {
        return Rounds.of(() -> {
            double millis = swarm.timeToReachAll(() -> start(server, 0));
            swarm.awaitInSync();
            releaseAll(server);
            swarm.awaitInSync();
            return millis;
        });
    }
}
