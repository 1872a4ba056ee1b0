package dev.fusebox.internal.format;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A table of fields, with the rules that hold between them. It can itself be the type of a field. */
public final class Shape implements ValueType<Values> {
    private final List<Field<?>> fields;
    private final List<String> names;
    private final Consumer<Values> rules;

    public Shape(Consumer<Values> rules, Field<?>... fields) {
        this.fields = List.of(fields);
        this.names = this.fields.stream().map(Field::name).toList();
        this.rules = rules;
    }

    public List<Field<?>> fields() {
        return fields;
    }

    /** Reads a whole object. A null value counts as absent. */
    public Values read(Map<?, ?> object) {
        for (Object key : object.keySet()) {
            if (!names.contains(String.valueOf(key))) {
                throw unknown(String.valueOf(key));
            }
        }
        Map<String, Object> values = new LinkedHashMap<>();
        Map<String, Object> written = new LinkedHashMap<>();
        for (Field<?> field : fields) {
            Object given = object.get(field.name());
            if (given != null) {
                Object value = field.type().read(field.name(), given);
                values.put(field.name(), value);
                written.put(field.name(), asWritten(given, value));
            } else if (field.required()) {
                throw field.invalid("is required");
            }
        }
        Values read = new Values(values, written);
        rules.accept(read);
        return read;
    }

    @Override
    public Values read(String field, Object written) {
        if (!(written instanceof Map<?, ?> object)) {
            throw new InvalidFieldException(field, "must be an object, not " + Texts.quote(written));
        }
        try {
            return read(object);
        } catch (InvalidFieldException e) {
            throw e.inside(field);
        }
    }

    @Override
    public Map<String, Object> schema() {
        Map<String, Object> properties = new LinkedHashMap<>();
        fields.forEach(field -> properties.put(field.name(), field.schema()));
        List<String> required =
                fields.stream().filter(Field::required).map(Field::name).toList();
        return Map.of("type", "object", "properties", properties, "required", required);
    }

    @Override
    public Shape asSaved() {
        return new Shape(rules, fields.stream().map(Field::asSaved).toArray(Field<?>[]::new));
    }

    /** Text stays as typed, so that 60s does not come back as 1m. Numbers lose any trailing ".0". */
    private static Object asWritten(Object given, Object value) {
        if (value instanceof Values nested) {
            return nested.written();
        }
        if (given instanceof Number number) {
            return Numbers.plain(number.doubleValue());
        }
        return given instanceof List<?> ? value : given;
    }

    private InvalidFieldException unknown(String name) {
        String hint = Spelling.nearest(name, names)
                .map(nearest -> "did you mean " + nearest + "?")
                .orElseGet(() -> "the fields here are " + String.join(", ", names));
        return new InvalidFieldException(Texts.clean(name, Texts.MAX_NAME), "is not a known field; " + hint);
    }
}
