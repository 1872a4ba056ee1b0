package dev.fusebox.importer;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Resilience4j settings that it accepts: chains of configs, instances, and any mix of the keys that bear on a policy. */
final class RandomSettings {
    private static final List<String> CONFIGS = List.of("default", "slow", "patient", "pay", "zeal");
    private static final List<String> INSTANCES = List.of("pay", "mail", "search-v2", "backendB");
    private static final String[] CLASSES = {
        "java.io.IOException", "java.lang.IllegalStateException,java.sql.SQLException", ""
    };

    private final Random random;
    private final List<String> lines = new ArrayList<>();
    private String prefix;

    private RandomSettings(long seed) {
        random = new Random(seed);
    }

    static String properties(long seed) {
        RandomSettings settings = new RandomSettings(seed);
        settings.module("circuitbreaker", settings::breaker);
        settings.module("retry", settings::retry);
        settings.module("bulkhead", settings::bulkhead);
        settings.module("thread-pool-bulkhead", settings::pool);
        settings.module("timelimiter", () -> settings.maybe("timeoutDuration", "250", "3s", "PT1.5S"));
        settings.module("ratelimiter", settings::rateLimiter);
        return String.join("\n", settings.lines);
    }

    /** A config's base is one that came before it, so there is no cycle. */
    private void module(String module, Runnable keys) {
        List<String> bases = new ArrayList<>();
        for (String name : CONFIGS) {
            if (random.nextInt(4) > 0) {
                block(module, "configs", name, bases, keys);
                bases.add(name);
            }
        }
        for (String name : INSTANCES) {
            for (String group : groups(module)) {
                if (random.nextInt(5) < 2) {
                    block(module, group, name, bases, keys);
                }
            }
        }
    }

    private static List<String> groups(String module) {
        return switch (module) {
            case "timelimiter" -> List.of("instances");
            case "ratelimiter" -> List.of("instances", "limiters");
            default -> List.of("instances", "backends");
        };
    }

    private void block(String module, String group, String name, List<String> bases, Runnable keys) {
        prefix = "resilience4j." + module + "." + group + "." + name + ".";
        set("eventConsumerBufferSize", "10");
        List<String> others = bases.stream().filter(base -> !base.equals(name)).toList();
        if (!others.isEmpty() && random.nextInt(3) > 0) {
            set("baseConfig", others.toArray(String[]::new));
        }
        keys.run();
    }

    private void breaker() {
        maybe("failureRateThreshold", "20", "37.5", "100");
        maybe("slowCallRateThreshold", "40", "100");
        maybe("slowCallDurationThreshold", "2s", "750", "PT3s");
        maybe("slidingWindowType", "TIME_BASED", "count_based", "time-based");
        maybe("slidingWindowSize", "1", "10", "250");
        maybe("minimumNumberOfCalls", "3", "50", "400");
        maybe("permittedNumberOfCallsInHalfOpenState", "1", "5", "60");
        maybe("maxWaitDurationInHalfOpenState", "0", "4s");
        maybe("recordExceptions", CLASSES);
        maybe("ignoreExceptions", CLASSES);
        maybe(random.nextBoolean() ? "enableExponentialBackoff" : "enableRandomizedWait", "true", "true", "false");
        waits("waitDurationInOpenState", "exponentialMaxWaitDurationInOpenState");
    }

    private void retry() {
        maybe("maxAttempts", "1", "2", "6");
        maybe("retryExceptions", CLASSES);
        maybe("ignoreExceptions", CLASSES);
        maybe("enableExponentialBackoff", "true", "on", "false");
        maybe("enableRandomizedWait", "true", "yes", "false");
        waits("waitDuration", "exponentialMaxWaitDuration");
    }

    private void waits(String wait, String cap) {
        maybe(wait, "800", "2s", "PT1.2S", "1m");
        maybe(cap, "1s", "5000", "10m");
        maybe("exponentialBackoffMultiplier", "1", "1.25", "2", "3.5");
        maybe("randomizedWaitFactor", "0.1", "0.35", "0.9");
    }

    private void rateLimiter() {
        maybe("limitForPeriod", "1", "30", "5000");
        maybe("limitRefreshPeriod", "250us", "1500us", "500", "1s", "PT1M", "1h", "1d");
        maybe("timeoutDuration", "0", "25", "3s");
    }

    private void bulkhead() {
        maybe("maxConcurrentCalls", "1", "40");
        maybe("maxWaitDuration", "0", "15", "2s");
    }

    /** Always with sizes, since the defaults depend on the machine. */
    private void pool() {
        set("maxThreadPoolSize", "4", "12");
        set("coreThreadPoolSize", "1", "4");
        maybe("queueCapacity", "-1", "0", "30");
    }

    private void maybe(String key, String... values) {
        if (random.nextInt(5) < 2) {
            set(key, values);
        }
    }

    private void set(String key, String... values) {
        String spelt =
                random.nextBoolean() ? key : key.replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT);
        lines.add(prefix + spelt + "=" + values[random.nextInt(values.length)]);
    }
}
