package dev.fusebox.benchmarks.fleet;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A fleet's return after {@code kill -9}, beside the same agents' return to a cold bare server. An agent's backoff grows with
 * the outage, so the bare server is measured twice: started again at once, and kept away for as long as the control plane was.
 */
final class RestartBenchmark {
    /** Longer than a stream must last to reset its agent's backoff. */
    private static final Duration SETTLING = Duration.ofSeconds(6);

    /** From the kill until the port opens, and from then until it has answered the last agent. */
    private record Return(double outageSeconds, double seconds) {}

    /** The times are those of {@link System#nanoTime}. */
    private record ForceOpen(String id, long sent, long saved, List<SimulatedAgent> connected) {}

    private final Table table = new Table();

    private RestartBenchmark() {}

    static void run(Servers servers, int size) throws Exception {
        RestartBenchmark benchmark = new RestartBenchmark();
        Return ours;
        try (Server server = servers.controlPlane(servers.newDataDirectory());
                Swarm swarm = new Swarm(server)) {
            swarm.growTo(size);
            swarm.awaitInSync();
            ours = benchmark.restartControlPlane(server, swarm);
        }
        try (Server bare = servers.bare();
                Swarm swarm = new Swarm(bare)) {
            swarm.growTo(size);
            Return atOnce = restartBare(bare, swarm, 0);
            benchmark.add("Bare, started at once", atOnce);
            Return sameOutage = restartBare(bare, swarm, ours.outageSeconds());
            benchmark.add("Bare, after the same outage", sameOutage);
            benchmark.table.add("The control plane's return, % of that", 100 * ours.seconds() / sameOutage.seconds());
        }
        benchmark.table.print("Agents", List.of(size));
    }

    private Return restartControlPlane(Server server, Swarm swarm) throws Exception {
        Thread.sleep(SETTLING.toMillis());
        System.err.println("Killing the control plane");
        long killed = System.nanoTime();
        int lostBefore = swarm.streamsGivenUp();
        server.kill();
        server.startAgain();
        List<ForceOpen> answered = new ArrayList<>();
        long listening = server.repeatUntilAnswered(() -> answered.add(forceOpen(server, swarm, 0)));
        ForceOpen first = answered.get(0);
        awaitBack(swarm, killed, 0.5);
        ForceOpen second = forceOpen(server, swarm, 1);
        awaitBack(swarm, killed, 0.9);
        ForceOpen third = forceOpen(server, swarm, 2);
        swarm.awaitAll(agent -> agent.overridesSince.containsKey(third.id()));
        long lastWithFirst = lastToHave(first, swarm.agents);
        Return back = new Return(
                seconds(killed, listening), seconds(listening, Math.max(lastWithFirst, lastAnswered(swarm))));
        add("The control plane", back);
        table.add("Streams that an agent gave up for silence", swarm.streamsGivenUp() - lostBefore);
        add("A force-open as the port opens", first);
        add("A force-open with half back", second);
        add("A force-open with nine in ten back", third);
        swarm.awaitInSync();
        table.addToOneDecimal(
                "From listening until the API shows all in sync, s", seconds(listening, System.nanoTime()));
        Waiting.until(
                "the reports of the outage",
                Duration.ofMillis(500),
                () -> swarm.agents.stream()
                        .noneMatch(agent ->
                                agent.hasUnconfirmedReportFrom(listening).join()));
        table.addToOneDecimal(
                "From listening until the outage's reports are stored, s", seconds(listening, System.nanoTime()));
        return back;
    }

    private static Return restartBare(Server bare, Swarm swarm, double outageSeconds) throws Exception {
        Thread.sleep(SETTLING.toMillis());
        System.err.println("Killing the bare server");
        long killed = System.nanoTime();
        bare.kill();
        bare.startAgainAndListenAfter(Duration.ofMillis((long) (1000 * outageSeconds)));
        long listening = bare.awaitListening();
        awaitBack(swarm, killed, 1);
        return new Return(seconds(killed, listening), seconds(listening, lastAnswered(swarm)));
    }

    private static ForceOpen forceOpen(Server server, Swarm swarm, int dependency) {
        long sent = System.nanoTime();
        String id = ForceOpens.start(server, dependency);
        long saved = System.nanoTime();
        return new ForceOpen(
                id,
                sent,
                saved,
                swarm.agents.stream().filter(agent -> agent.connected).toList());
    }

    private static void awaitBack(Swarm swarm, long killed, double share) throws InterruptedException {
        Waiting.until(
                "the agents to return",
                () -> swarm.agents.stream()
                                .filter(agent -> agent.answered - killed > 0)
                                .count()
                        >= share * swarm.agents.size());
    }

    private void add(String server, Return back) {
        table.addToOneDecimal(server + ": listening again, s", back.outageSeconds());
        table.addToOneDecimal(server + ": from then until every agent is back, s", back.seconds());
    }

    private void add(String name, ForceOpen order) {
        table.add(name + ": saved, ms", 1000 * seconds(order.sent(), order.saved()));
        table.add(name + ": agents connected by then", order.connected().size());
        table.add(
                name + ": at the last of them, ms", 1000 * seconds(order.sent(), lastToHave(order, order.connected())));
    }

    private static long lastToHave(ForceOpen order, List<SimulatedAgent> agents) {
        return agents.stream()
                .mapToLong(agent -> agent.overridesSince.getOrDefault(order.id(), Long.MAX_VALUE))
                .max()
                .orElse(order.saved());
    }

    private static long lastAnswered(Swarm swarm) {
        return swarm.agents.stream().mapToLong(agent -> agent.answered).max().orElseThrow();
    }

    private static double seconds(long from, long to) {
        return (to - from) / 1e9;
    }
}
