package dev.fusebox.e2e;

import dev.fusebox.CircuitOpenException;
import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.Permit;
import dev.fusebox.Verdict;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Does what each line of its standard input says, and answers it with one line. A line is a command, then a space and an
 * endpoint. The arguments are the service, the instance and the cache directory; FUSEBOX_URL and FUSEBOX_TOKEN say where
 * to connect.
 */
public final class ScriptedService {
    private final Fusebox fusebox;
    private final Queue<Permit> held = new ArrayDeque<>();
    private final SteadyCalls steadyCalls = new SteadyCalls();

    private ScriptedService(Fusebox fusebox) {
        this.fusebox = fusebox;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        try (Fusebox fusebox = Fusebox.builder(args[0])
                .instance(args[1])
                .cacheDirectory(Path.of(args[2]))
                .build()) {
            ScriptedService service = new ScriptedService(fusebox);
            for (String line = commands.readLine(); line != null; line = commands.readLine()) {
                String[] words = line.split(" ", 2);
                System.out.println(service.obey(words[0], words[1]));
            }
        }
    }

    private Object obey(String command, String endpoint) throws InterruptedException {
        return switch (command) {
            case "await-ready" -> fusebox.awaitReady(Duration.ofSeconds(45));
            case "link" -> fusebox.linkStatus().state();
            case "problem" -> fusebox.linkStatus().problem().orElse("");
            case "state" -> fusebox.guard(endpoint).state();
            case "succeed" -> call(fusebox.guard(endpoint), false);
            case "fail" -> call(fusebox.guard(endpoint), true);
            case "with-fallback" -> fusebox.guard(endpoint).call(() -> "succeeded", failure -> "fallback");
            case "bare" -> bare(fusebox.guard(endpoint));
            case "begin" -> begin(fusebox.guard(endpoint));
            case "end-well" -> end(Verdict.SUCCESS);
            case "end-badly" -> end(Verdict.FAILURE);
            case "keep-calling", "keep-calling-flaky" -> {
                steadyCalls.start(fusebox.guard(endpoint), command.endsWith("flaky") ? 0.08 : 0);
                yield "calling";
            }
            case "tally" -> steadyCalls.tally();
            case "heap" -> liveHeap();
            default -> throw new IllegalArgumentException("Unknown command: " + command);
        };
    }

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

    private static String call(Guard guard, boolean failing) {
        try {
            return guard.call(() -> {
                if (failing) {
                    throw new IOException("The dependency is down.");
                }
                return "succeeded";
            });
        } catch (IOException e) {
            return "failed";
        } catch (CircuitOpenException e) {
            return "rejected";
        }
    }

    /** The name of whatever a call with no fallback throws. */
    private static String bare(Guard guard) {
        try {
            return guard.call(() -> "succeeded");
        } catch (RuntimeException e) {
            return e.getClass().getSimpleName();
        }
    }

    /** Starts a call that stays in flight until a later command ends it. */
    private String begin(Guard guard) {
        try {
            held.add(guard.acquire());
            return "admitted";
        } catch (CircuitOpenException e) {
            return "rejected";
        }
    }

    private String end(Verdict verdict) {
        held.remove().complete(verdict);
        return "ended";
    }
}
