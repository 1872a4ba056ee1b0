package dev.fusebox.importer.hystrix;

import dev.fusebox.importer.settings.Draft;
import dev.fusebox.importer.settings.Setting;
import dev.fusebox.importer.settings.SourcedValue;
import dev.fusebox.internal.format.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The keys of all commands, or of all pools. Hystrix looks each up as an exact string, under its name and then under default. */
final class KeyGroup {
    static final String DEFAULT = "default";

    private static final String REPORTING = "It concerns only Hystrix's own reporting.";
    private static final String BUCKETS = "Fusebox's window moves by the second, and is judged after every call.";

    private final String prefix;
    private final Map<String, String> unused;
    private final List<String> properties;
    private final Map<String, Map<String, Setting>> byName = new TreeMap<>();

    private KeyGroup(String prefix, List<Property<?>> used, Map<String, String> unused) {
        this.prefix = prefix;
        this.unused = unused;
        properties = Stream.concat(
                        used.stream().map(Property::name),
                        unused.keySet().stream().sorted())
                .toList();
    }

    static KeyGroup commands() {
        return new KeyGroup(
                "hystrix.command.",
                List.of(
                        Property.BREAKER,
                        Property.VOLUME,
                        Property.ERROR_PERCENT,
                        Property.SLEEP,
                        Property.FORCE_OPEN,
                        Property.FORCE_CLOSED,
                        Property.STRATEGY,
                        Property.TIMEOUT,
                        Property.TIMEOUT_ENABLED,
                        Property.INTERRUPT,
                        Property.PERMITS,
                        Property.WINDOW,
                        Property.POOL),
                Map.ofEntries(
                        Map.entry(
                                "execution.isolation.thread.interruptOnFutureCancel",
                                "Fusebox lacks it: cancelling a call always cancels its work."),
                        Map.entry("fallback.enabled", "In Fusebox code decides that, by passing a fallback or not."),
                        Map.entry(
                                "fallback.isolation.semaphore.maxConcurrentRequests",
                                "Fusebox lacks it: fallbacks have no limit."),
                        Map.entry("metrics.rollingStats.numBuckets", BUCKETS),
                        Map.entry("metrics.healthSnapshot.intervalInMilliseconds", BUCKETS),
                        Map.entry("metrics.rollingPercentile.enabled", REPORTING),
                        Map.entry("metrics.rollingPercentile.timeInMilliseconds", REPORTING),
                        Map.entry("metrics.rollingPercentile.numBuckets", REPORTING),
                        Map.entry("metrics.rollingPercentile.bucketSize", REPORTING),
                        Map.entry("requestCache.enabled", "Fusebox has no request cache."),
                        Map.entry("requestLog.enabled", REPORTING)));
    }

    static KeyGroup pools() {
        return new KeyGroup(
                "hystrix.threadpool.",
                List.of(Property.CORE, Property.MAXIMUM, Property.DIVERGE, Property.QUEUE, Property.QUEUE_THRESHOLD),
                Map.of(
                        "keepAliveTimeMinutes",
                        "Fusebox lacks it: idle threads end by themselves.",
                        "metrics.rollingStats.timeInMilliseconds",
                        REPORTING,
                        "metrics.rollingStats.numBuckets",
                        REPORTING));
    }

    /** Says whether the key was this family's. A later one replaces an earlier. */
    boolean bind(Setting setting) {
        if (!setting.key().startsWith(prefix)) {
            return false;
        }
        String rest = setting.key().substring(prefix.length());
        String property = properties.stream()
                .filter(known -> rest.endsWith("." + known))
                .findFirst()
                .orElse(null);
        if (property == null) {
            setting.leaveOut(misspelt(rest));
            return true;
        }
        String name = rest.substring(0, rest.length() - property.length() - 1);
        if (Draft.canName(name, setting)) {
            Optional.ofNullable(unused.get(property)).ifPresent(setting::leaveOut);
            Optional.ofNullable(byName.computeIfAbsent(name, first -> new HashMap<>())
                            .put(property, setting))
                    .ifPresent(weaker -> weaker.leaveOut("Replaced by the value at " + setting.place() + "."));
        }
        return true;
    }

    Set<String> names() {
        return byName.keySet();
    }

    <T> SourcedValue<T> get(String name, Property<T> property) {
        return own(name, property)
                .or(() -> own(DEFAULT, property))
                .orElse(SourcedValue.byDefault(property.byDefault()));
    }

    <T> Optional<SourcedValue<T>> own(String name, Property<T> property) {
        Setting setting = byName.getOrDefault(name, Map.of()).get(property.name());
        if (setting == null) {
            return Optional.empty();
        }
        Optional<T> value =
                Optional.of(setting.text()).filter(text -> !text.isEmpty()).flatMap(property.parser());
        if (value.isEmpty()) {
            setting.leaveOut("A silent trap: Hystrix ignores it too, since it is not "
                    + (property.byDefault() instanceof Boolean
                            ? "true or false."
                            : "a plain value of its kind, with no unit."));
        }
        return value.map(parsed -> new SourcedValue<>(parsed, setting));
    }

    void leaveOut(String name, String why) {
        byName.getOrDefault(name, Map.of()).values().forEach(setting -> setting.leaveOut(why));
    }

    private String misspelt(String rest) {
        if (properties.contains(rest)) {
            return "Misplaced, so Hystrix ignores it too: a name, or default, must come before the property.";
        }
        return Spelling.nearest(rest.substring(rest.indexOf('.') + 1), properties)
                .map(nearest -> "Misspelt, so Hystrix ignores it too; did you mean " + nearest + "?")
                .orElse("Hystrix has no such key, and ignores it too.");
    }
}
