package dev.fusebox.internal.policy;

import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.Shape;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Names the parts of a policy that an agent can run: a section as {@code retry}, a field as {@code retry.backoff}, and a choice
 * as {@code retry.backoff=fixed}. The names follow from the tables of fields, so a new field needs nothing here. It works on
 * policies as plain data, so a server can leave out, or pass on, a part that is newer than itself.
 */
public final class Capabilities {
    /** The agent ranks a full override above any partial one. Without it, it ranks by scope and age alone. */
    public static final String FULL_OVER_PARTIAL = "override.full-over-partial";

    /** Every agent of the protocol has these, and so does not declare them. It never grows. */
    private static final Set<String> IMPLIED = Set.of("""
            breaker breaker.countBulkheadRejections breaker.counts breaker.counts=attempts breaker.counts=calls
            breaker.enabled breaker.failureRatePercent breaker.ignoreExceptions breaker.minimumCalls breaker.observeOnly
            breaker.openFor breaker.openForJitterPercent breaker.openForMax breaker.openForMultiplier
            breaker.probeTimeout breaker.probes breaker.rampUp breaker.recordExceptions breaker.slowAfter
            breaker.slowRatePercent breaker.windowCalls breaker.windowIdle breaker.windowTime
            bulkhead bulkhead.enabled bulkhead.maxConcurrent bulkhead.maxQueue bulkhead.maxWait bulkhead.shared
            retry retry.backoff retry.backoff=fixed retry.backoff=exponential retry.backoff=full-jitter
            retry.backoff=equal-jitter retry.backoff=decorrelated-jitter retry.baseDelay retry.budgetMinimum
            retry.budgetPercent retry.enabled retry.ignoreExceptions retry.jitterPercent retry.maxAttempts
            retry.maxDelay retry.multiplier retry.retryExceptions retry.statuses
            timeout timeout.enabled timeout.perAttempt timeout.total
            """.split("\\s+"));

    /** The fields whose values are parts too. */
    private static final Set<String> CHOICES =
            own().filter(part -> part.contains("=")).map(Capabilities::pathOf).collect(Collectors.toSet());

    private Capabilities() {}

    /** What an agent of this release says that it can do. */
    public static List<String> declared() {
        return Stream.concat(Stream.of(FULL_OVER_PARTIAL), own().filter(part -> !IMPLIED.contains(part)))
                .toList();
    }

    /** The parts of a policy that some agents lack, each section before its fields. */
    public static List<String> neededBy(Map<String, ?> policy) {
        List<String> parts = new ArrayList<>();
        policy.forEach((name, section) -> {
            if (section instanceof Map<?, ?> fields) {
                parts.add(name);
                fields.forEach((field, value) -> {
                    String path = name + "." + field;
                    parts.add(path);
                    if (CHOICES.contains(path)) {
                        parts.add(path + "=" + value);
                    }
                });
            }
        });
        parts.removeIf(IMPLIED::contains);
        return List.copyOf(parts);
    }

    /** Those of its parts that must be left out for an agent that lacks these. A section stands for all its fields. */
    public static List<String> toLeaveOut(Map<String, ?> policy, Set<String> lacking) {
        List<String> parts = new ArrayList<>();
        for (String part : neededBy(policy)) {
            if (lacking.contains(part)
                    && parts.stream()
                            .noneMatch(outer -> part.startsWith(outer + ".") || part.startsWith(outer + "="))) {
                parts.add(part);
            }
        }
        return parts;
    }

    /** A field that is left out takes its default. */
    public static Map<String, Object> without(Map<String, ?> policy, List<String> parts) {
        return copying(parts, Map.of(), policy);
    }

    /** The target, with these parts as the source has them, or without them where it has not. */
    public static Map<String, Object> copying(List<String> parts, Map<String, ?> source, Map<String, ?> target) {
        Map<String, Object> copy = new LinkedHashMap<>(target);
        for (String part : parts) {
            String[] path = pathOf(part).split("\\.", 2);
            Object given = source.get(path[0]);
            if (path.length == 1) {
                copy.compute(path[0], (name, old) -> given);
            } else if (copy.get(path[0]) instanceof Map<?, ?> fields) {
                Map<Object, Object> section = new LinkedHashMap<>(fields);
                section.compute(path[1], (name, old) -> given instanceof Map<?, ?> others ? others.get(name) : null);
                copy.put(path[0], section);
            }
        }
        return copy;
    }

    private static String pathOf(String part) {
        return part.split("=", 2)[0];
    }

    private static Stream<String> own() {
        return PolicyFields.SECTIONS.stream()
                .flatMap(section -> Stream.concat(
                        Stream.of(section.name()),
                        ((Shape) section.type())
                                .fields().stream()
                                        .flatMap(field -> partsOf(section.name() + "." + field.name(), field))));
    }

    private static Stream<String> partsOf(String path, Field<?> field) {
        List<?> choices = field.type().schema().get("enum") instanceof List<?> words ? words : List.of();
        return Stream.concat(Stream.of(path), choices.stream().map(word -> path + "=" + word));
    }
}
