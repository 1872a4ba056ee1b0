package dev.fusebox.importer.resilience4j;

import dev.fusebox.importer.settings.Draft;
import dev.fusebox.importer.settings.Notes;
import dev.fusebox.importer.settings.Setting;
import dev.fusebox.importer.settings.SharedNotes;
import dev.fusebox.importer.settings.SpringEnvironment;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Makes a policy of each instance, and one for {@code *} of the default configs. */
public final class Resilience4j {
    private static final String ROOT = "resilience4j";

    private Resilience4j() {}

    public static boolean owns(Setting setting) {
        return SpringEnvironment.relaxed(setting.key()).startsWith(ROOT + ".");
    }

    /** The weakest document comes first. */
    public static List<Draft> read(List<List<Setting>> documents, Notes notes) {
        Binder binder = new Binder(documents, notes);
        Map<String, Map<Resilience4jModule, Inheritance.Resolved>> byEndpoint = new TreeMap<>();
        for (Resilience4jModule part : Resilience4jModule.values()) {
            Inheritance.resolve(part, binder, notes)
                    .forEach((endpoint, resolved) -> byEndpoint
                            .computeIfAbsent(endpoint, first -> new EnumMap<>(Resilience4jModule.class))
                            .put(part, resolved));
        }
        binder.nesting()
                .report(byEndpoint.values().stream()
                        .anyMatch(parts -> parts.containsKey(Resilience4jModule.RATE_LIMITER)));
        List<Instance> instances = new ArrayList<>();
        byEndpoint.forEach((endpoint, parts) ->
                instances.add(new Instance(new Draft(endpoint, "Resilience4j"), parts, binder.nesting(), notes)));
        Set<Resilience4jModule> withDefaults =
                byEndpoint.getOrDefault(Draft.EVERYTHING, Map.of()).keySet();
        instances.forEach(instance -> write(instance, withDefaults));
        if (instances.stream()
                        .filter(instance -> !instance.draft().endpoint().equals(Draft.EVERYTHING))
                        .map(instance -> instance.parts().keySet())
                        .distinct()
                        .count()
                > 1) {
            notes.add(
                    "A call passes one guard, and so one policy. Where code stacked annotations with different names on one method, merge their policies.");
        }
        if (!instances.isEmpty()) {
            notes.add(
                    "A file does not say which annotations code had. Each section applies to every call of its guard.");
            notes.add(SharedNotes.STREAMS);
        }
        return instances.stream().map(Instance::draft).toList();
    }

    private static void write(Instance instance, Set<Resilience4jModule> withDefaults) {
        if (instance.has(Resilience4jModule.TIME_LIMITER)) {
            Limiters.timeout(instance);
        }
        if (instance.has(Resilience4jModule.BREAKER)) {
            Breakers.write(instance);
        }
        if (instance.has(Resilience4jModule.RETRY)) {
            Retries.write(instance);
        }
        if (instance.has(Resilience4jModule.RATE_LIMITER)) {
            RateLimiters.write(instance);
        } else if (withDefaults.contains(Resilience4jModule.RATE_LIMITER)) {
            RateLimiters.switchOff(instance);
        }
        boolean limited = instance.has(Resilience4jModule.BULKHEAD) || instance.has(Resilience4jModule.POOL);
        if (instance.has(Resilience4jModule.BULKHEAD)) {
            Limiters.semaphore(instance);
        } else if (limited) {
            Limiters.pool(instance);
        }
        if (namesExceptions(instance)) {
            instance.note(
                    "its lists of exceptions now also match the cause of a wrapper, such as UncheckedIOException, CompletionException or Reactor's.");
        }
        if (withDefaults.stream()
                .anyMatch(part -> (part == Resilience4jModule.BULKHEAD || part == Resilience4jModule.POOL)
                        ? !limited
                        : !instance.has(part))) {
            instance.note(
                    "a module that has no instance of this name is switched off. If code used the name with it, it got configs.default: remove that section, and the one of * applies.");
        }
        if (instance.draft().endpoint().equals("default")) {
            instance.note(
                    "a silent trap: an instance of this name is not configs.default, and no other inherits from it.");
        }
    }

    private static boolean namesExceptions(Instance instance) {
        return instance.parts().values().stream()
                .anyMatch(part -> Stream.of(Keys.RECORDED, Keys.RETRIED, Keys.IGNORED)
                        .anyMatch(list -> !part.values().get(list).value().isEmpty()));
    }
}
