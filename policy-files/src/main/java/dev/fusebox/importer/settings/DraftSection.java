package dev.fusebox.importer.settings;

import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.format.Numbers;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One section of a policy in the making. It tells each key where it went, and brings a value within Fusebox's limits. */
public final class DraftSection {
    private final String name;
    private final Map<String, Object> fields = new LinkedHashMap<>();

    DraftSection(String name) {
        this.name = name;
    }

    /** For what the library does whatever its settings. */
    public DraftSection fixed(Field<?> field, Object value) {
        return put(field, SourcedValue.byDefault(value));
    }

    public DraftSection put(Field<?> field, SourcedValue<?> given) {
        try {
            field.type().read(name + "." + field.name(), given.value());
        } catch (InvalidFieldException e) {
            throw given.invalid("cannot be imported: " + e.getMessage());
        }
        fields.put(field.name(), given.value());
        given.carry("Became " + name + "." + field.name() + ".");
        return this;
    }

    /** Gives the number that was put. */
    public double number(Field<? extends Number> field, SourcedValue<? extends Number> given) {
        Map<String, Object> schema = field.type().schema();
        double wanted = given.value().doubleValue();
        double fitted = Math.min(Math.max(wanted, bound(schema, "minimum")), bound(schema, "maximum"));
        putNearest(field, given.as(Numbers.plain(fitted)), fitted != wanted);
        return fitted;
    }

    /** Gives the duration that was put. */
    public Duration duration(Field<Duration> field, SourcedValue<Duration> given, Duration least, Duration most) {
        Duration fitted = Collections.min(List.of(Collections.max(List.of(given.value(), least)), most));
        putNearest(field, given.as(Durations.format(fitted)), !fitted.equals(given.value()));
        return fitted;
    }

    /** From a millisecond to a year. */
    public Duration duration(Field<Duration> field, SourcedValue<Duration> given) {
        return duration(field, given, Duration.ofMillis(1), Durations.LONGEST);
    }

    Map<String, Object> fields() {
        return fields;
    }

    private void putNearest(Field<?> field, SourcedValue<?> given, boolean moved) {
        put(field, given);
        if (moved) {
            given.approximate("The nearest that " + name + "." + field.name() + " can be is " + given.value() + ".");
        }
    }

    private static double bound(Map<String, Object> schema, String end) {
        return ((Number) Objects.requireNonNull(schema.get(end))).doubleValue();
    }
}
