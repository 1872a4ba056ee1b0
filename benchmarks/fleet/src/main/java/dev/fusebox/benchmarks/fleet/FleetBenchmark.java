package dev.fusebox.benchmarks.fleet;

import java.nio.file.Path;
import java.util.List;
import java.util.logging.LogManager;
import java.util.stream.Stream;

/**
 * Runs one part of the benchmark. The arguments are the two servers' jars, a scratch directory, the part, and the sizes of
 * fleet in rising order.
 */
public final class FleetBenchmark {
    private FleetBenchmark() {}

    public static void main(String... args) {
        LogManager.getLogManager().reset();
        Servers servers = new Servers(Path.of(args[0]), Path.of(args[1]), Path.of(args[2]));
        List<Integer> sizes = Stream.of(args).skip(4).map(Integer::valueOf).toList();
        try {
            run(args[3], servers, sizes);
        } catch (Exception e) {
            e.printStackTrace();
            System.exit(1);
        }
        System.exit(0);
    }

    private static void run(String part, Servers servers, List<Integer> sizes) throws Exception {
        int largest = sizes.get(sizes.size() - 1);
        switch (part) {
            case "changes" -> ChangesBenchmark.run(servers, sizes);
            case "decisions" -> DecisionsBenchmark.run(servers, largest);
            case "restart" -> RestartBenchmark.run(servers, largest);
            case "capacity" -> CapacityBenchmark.run(servers, sizes);
            case "replicas" -> ReplicasBenchmark.run(servers, largest);
            default -> throw new IllegalArgumentException("There is no part " + part);
        }
    }
}
