package dev.fusebox.benchmarks.fleet;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One policy for each circuit. */
final class Policies {
    private Policies() {}

    static void saveAll(Server server) {
        System.err.println("Saving the policies");
        String items = IntStream.range(0, Messages.SERVICES * Messages.CIRCUITS)
                .mapToObj(n -> policy(Messages.service(n / Messages.CIRCUITS), n % Messages.CIRCUITS, 40))
                .collect(Collectors.joining(","));
        server.send("POST", "/applies", "{'items': [" + items + "]}");
    }

    static void save(Server server, String service, int circuit, int maxConcurrent) {
        server.send("POST", "/applies", "{'items': [" + policy(service, circuit, maxConcurrent) + "]}");
    }

    private static String policy(String service, int circuit, int maxConcurrent) {
        return """
                {'name': '%s', 'endpoint': '%s', 'service': '%s', 'timeout': {'perAttempt': '2s'}, 'retry': {'maxAttempts': 3},
                 'breaker': {'failureRatePercent': 50, 'windowCalls': 20, 'openFor': '30s'}, 'bulkhead': {'maxConcurrent': %d}}
                """.formatted(Messages.policy(service, circuit), Messages.endpoint(circuit), service, maxConcurrent);
    }
}
