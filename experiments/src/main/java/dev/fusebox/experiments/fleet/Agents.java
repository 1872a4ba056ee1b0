package dev.fusebox.experiments.fleet;

import dev.fusebox.Fusebox;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** The instances of one service, each a real agent with a stream of its own. */
record Agents(List<Fusebox> all) implements AutoCloseable {
    /** The function gives each instance's addresses. */
    static Agents start(ControlPlane server, String service, int count, IntFunction<String> urls)
            throws InterruptedException {
        List<Fusebox> all = new ArrayList<>();
        for (int number = 0; number < count; number++) {
            Fusebox agent = Fusebox.builder(service)
                    .instance(service + "-" + number)
                    .controlPlane(urls.apply(number))
                    .token(ControlPlane.AGENT_TOKEN)
                    .cacheDirectory(server.directory.resolve("cache"))
                    .build();
            all.add(agent);
            if (!agent.awaitReady(Duration.ofMinutes(1))) {
                throw new IllegalStateException("An agent did not connect: " + agent.linkStatus());
            }
        }
        return new Agents(all);
    }

    @Override
    public void close() {
        all.parallelStream().forEach(Fusebox::close);
    }
}
