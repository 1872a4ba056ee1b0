package dev.fusebox;

import dev.fusebox.spi.AdapterGuard;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** A service with ten endpoints, for a JVM of its own. It answers each line of its input with one line. */
final class SmallService {
    private SmallService() {}

    /** The argument is the cache directory. */
    public static void main(String[] arguments) throws IOException {
        BufferedReader questions = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        try (Fusebox fusebox = Fusebox.builder("checkout")
                .cacheDirectory(Path.of(arguments[0]))
                .build()) {
            List<Guard> guards = IntStream.range(0, 10)
                    .mapToObj(number -> fusebox.guard("dependency-" + number + "/call"))
                    .toList();
            for (String question = questions.readLine(); question != null; question = questions.readLine()) {
                System.out.println(
                        switch (question) {
                            case "heap" -> liveHeap();
                            case "state" -> guards.get(0).state();
                            case "call" -> guards.get(9).call(() -> attemptsOf(guards.get(9)));
                            default -> fusebox.policyOrigin();
                        });
            }
        }
    }

    private static int attemptsOf(Guard guard) {
        return AdapterGuard.of(guard).policy().retry().orElseThrow().maxAttempts();
    }

    /** As the collector left it, without what other threads have allocated since. */
    private static long liveHeap() {
        // The JVM skips a collection that is asked for while the cache is being compressed.
        for (long before = fullCollections(); fullCollections() == before; ) {
            ManagementFactory.getMemoryMXBean().gc();
        }
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }

    /** Those of the serial collector, which the JVM must be running. */
    private static long fullCollections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(collector -> collector.getName().equals("MarkSweepCompact"))
                .findAny()
                .orElseThrow()
                .getCollectionCount();
    }
}
