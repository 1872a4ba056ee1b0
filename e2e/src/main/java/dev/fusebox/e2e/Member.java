package dev.fusebox.e2e;

import dev.fusebox.CallRejectedException;
import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.Verdict;
import dev.fusebox.spi.AdapterGuard;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** One agent of a {@link Crowd}. */
final class Member {
    private static final Pattern VERSION = Pattern.compile(" from \\S+ v(\\d+)");

    private final Fusebox agent;
    private final SteadyCalls steadyCalls = new SteadyCalls();
    private final ConcurrentLinkedDeque<Long> versionsSeen = new ConcurrentLinkedDeque<>();
    private final AtomicLong failedTrials = new AtomicLong();

    Member(Fusebox agent) {
        this.agent = agent;
    }

    Object obey(String command, String endpoint, int count) {
        return switch (command) {
            case "link" -> agent.linkStatus();
            case "clock" -> System.currentTimeMillis();
            case "state" -> agent.guard(endpoint).state();
            case "version" -> version(agent.guard(endpoint));
            case "fail" -> call(agent.guard(endpoint), Verdict.FAILURE);
            case "succeed" -> call(agent.guard(endpoint), Verdict.SUCCESS);
            case "flap" -> flap(agent.guard(endpoint), count);
            case "fail-many" ->
                IntStream.range(0, count)
                        .filter(number -> call(agent.guard(endpoint + number), Verdict.FAILURE))
                        .count();
            case "keep-calling" -> keepCalling(agent.guard(endpoint));
            case "keep-flapping" -> keepFlapping(endpoint, count);
            case "failed-trials" -> failedTrials.get();
            case "tally" -> steadyCalls.tally();
            case "versions-seen" -> List.copyOf(versionsSeen);
            default -> throw new IllegalArgumentException("Unknown command: " + command);
        };
    }

    void close() {
        agent.close();
    }

    /** Whether the call was let through. */
    private static boolean call(Guard guard, Verdict verdict) {
        try {
            guard.acquire().complete(verdict);
            return true;
        } catch (CallRejectedException e) {
            return false;
        }
    }

    /** So many failures and then a success, each as soon as the breaker lets it through. */
    private static String flap(Guard guard, int failures) {
        for (int made = 0; made <= failures; made++) {
            while (!call(guard, made < failures ? Verdict.FAILURE : Verdict.SUCCESS)) {
                LockSupport.parkNanos(TimeUnit.MICROSECONDS.toNanos(200));
            }
        }
        return "flapped";
    }

    private String keepFlapping(String prefix, int count) {
        List<Guard> guards = IntStream.range(0, count)
                .mapToObj(number -> agent.guard(prefix + number))
                .toList();
        Thread caller = new Thread(() -> failEveryTrial(guards), "flapping");
        caller.setDaemon(true);
        caller.start();
        return "flapping";
    }

    private void failEveryTrial(List<Guard> guards) {
        while (true) {
            failedTrials.addAndGet(guards.stream()
                    .filter(guard -> call(guard, Verdict.FAILURE))
                    .count());
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
        }
    }

    private String keepCalling(Guard guard) {
        steadyCalls.start(guard, 0);
        Thread watcher = new Thread(() -> watchVersions(guard), "versions");
        watcher.setDaemon(true);
        watcher.start();
        return "calling";
    }

    private void watchVersions(Guard guard) {
        while (true) {
            Long version = version(guard);
            if (!version.equals(versionsSeen.peekLast())) {
                versionsSeen.add(version);
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(25));
        }
    }

    /** Of the policy in force, or 0 with none. */
    private static long version(Guard guard) {
        Matcher source = VERSION.matcher(AdapterGuard.of(guard).policy().toString());
        return source.find() ? Long.parseLong(source.group(1)) : 0;
    }
}
