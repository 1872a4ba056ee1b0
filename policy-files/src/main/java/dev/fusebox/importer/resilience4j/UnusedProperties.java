package dev.fusebox.importer.resilience4j;

import dev.fusebox.importer.settings.SpringEnvironment;
import dev.fusebox.internal.format.Spelling;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Why a property of a block makes no field of a policy. */
final class UnusedProperties {
    private static final String REPORTING = "It concerns only Resilience4j's own reporting.";
    private static final String EXCEPTION_PREDICATE =
            "A Java predicate, which a policy cannot hold. Without it, only the lists of exceptions count; pass it to Guard.onException.";
    private static final String RESULT_PREDICATE =
            "A Java predicate, which a policy cannot hold; pass it to Guard.onResult.";

    private static final Map<String, String> EVERYWHERE = Map.of(
            "eventConsumerBufferSize",
            REPORTING,
            "writableStackTraceEnabled",
            "It has no effect on any call's outcome. Fusebox's rejections never have a stack trace.");

    private static final Map<Resilience4jModule, Map<String, String>> BY_PART = Map.of(
            Resilience4jModule.BREAKER,
                    Map.of(
                            "registerHealthIndicator", REPORTING,
                            "allowHealthIndicatorToFail",
                                    "An open circuit never makes an application unhealthy in Fusebox.",
                            "ignoreClassBindingExceptions", "Fusebox matches exceptions by name, and never loads them.",
                            "recordFailurePredicate", EXCEPTION_PREDICATE,
                            "ignoreExceptionPredicate", EXCEPTION_PREDICATE,
                            "recordResultPredicate", RESULT_PREDICATE,
                            "waitInterval", ancient("waitDurationInOpenState")),
            Resilience4jModule.RETRY,
                    Map.of(
                            "retryExceptionPredicate", EXCEPTION_PREDICATE,
                            "resultPredicate", RESULT_PREDICATE,
                            "intervalBiFunction",
                                    "A Java function, which a policy cannot hold. It replaced the waits that were imported; see Verdict.retryAfter.",
                            "consumeResultBeforeRetryAttempt",
                                    "A Java consumer, which a policy cannot hold. Fusebox closes a discarded result if it is AutoCloseable.",
                            "failAfterMaxAttempts",
                                    "Fusebox lacks it: the caller gets the last result, or the fallback runs."),
            Resilience4jModule.RATE_LIMITER,
                    Map.of(
                            "subscribeForEvents",
                            REPORTING,
                            "registerHealthIndicator",
                            REPORTING,
                            "allowHealthIndicatorToFail",
                            "A rate limit never makes an application unhealthy in Fusebox.",
                            "limitRefreshPeriodInMillis",
                            ancient("limitRefreshPeriod"),
                            "timeoutInMillis",
                            ancient("timeoutDuration")),
            Resilience4jModule.BULKHEAD,
                    Map.of(
                            "maxConcurrentCall", ancient("maxConcurrentCalls"),
                            "maxWaitTime", ancient("maxWaitDuration")),
            Resilience4jModule.POOL,
                    Map.of(
                            "keepAliveDuration", "Fusebox lacks it: idle threads end by themselves.",
                            "contextPropagators",
                                    "Java classes, which a policy cannot hold; give them to the agent as ContextPropagators.",
                            "threadPoolProperties",
                                    "Resilience4j 2.4 ignores it too. Only old versions had this level; move its keys up, and import again."));

    private UnusedProperties() {}

    /** Empty for a name that Resilience4j never had. */
    static Optional<String> reason(Resilience4jModule part, String name) {
        String relaxed = SpringEnvironment.relaxed(name);
        return known(part)
                .filter(entry -> entry.getKey().equalsIgnoreCase(relaxed))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    static String unknown(Resilience4jModule part, String name) {
        Optional<Resilience4jModule> owner = Stream.of(Resilience4jModule.values())
                .filter(other ->
                        other.key(name).isPresent() || reason(other, name).isPresent())
                .findFirst();
        if (owner.isPresent()) {
            return "Resilience4j ignores it too: it is a key of " + owner.get().prefix + ", and not of " + part.prefix
                    + ".";
        }
        List<String> names = Stream.concat(
                        part.keys().stream().map(Key::name),
                        known(part).map(Map.Entry::getKey).sorted())
                .toList();
        return misspelt(name, names);
    }

    static String misspelt(String name, List<String> names) {
        return Spelling.nearest(SpringEnvironment.relaxed(name), names)
                .map(nearest -> "Misspelt, so Resilience4j ignores it too; did you mean " + nearest + "?")
                .orElse("Resilience4j has no such key, and ignores it too.");
    }

    private static Stream<Map.Entry<String, String>> known(Resilience4jModule part) {
        return Stream.concat(EVERYWHERE.entrySet().stream(), BY_PART.getOrDefault(part, Map.of()).entrySet().stream());
    }

    private static String ancient(String today) {
        return "Resilience4j 2.4 ignores it too. Versions before 1.0 read it; if yours did, rename it " + today
                + " and import again.";
    }
}
