package dev.fusebox.benchmarks.fleet;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.logging.LogManager;

/**
 * A control plane and its fleet, for the dashboard's benchmark. The arguments are the server's jar and an empty data
 * directory. It prints the port and the tokens, and then grows the fleet to each size that it reads, until its input ends.
 */
public final class StandingFleet {
    private StandingFleet() {}

    public static void main(String... args) throws Exception {
        LogManager.getLogManager().reset();
        BufferedReader sizes = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        try (Server server = Server.controlPlane(Path.of(args[0]), Path.of(args[1]));
                Swarm swarm = new Swarm(server)) {
            Policies.saveAll(server);
            System.out.println(server.port + " " + Server.ADMIN_TOKEN + " " + Server.AGENT_TOKEN);
            for (String size = sizes.readLine(); size != null; size = sizes.readLine()) {
                swarm.growTo(Integer.parseInt(size));
                System.out.println("grown");
            }
        }
        System.exit(0);
    }
}
