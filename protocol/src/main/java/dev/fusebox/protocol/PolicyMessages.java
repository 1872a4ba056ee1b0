package dev.fusebox.protocol;

import com.google.protobuf.ListValue;
import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import dev.fusebox.BreakerPolicy.Counts;
import dev.fusebox.Policy;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.Numbers;
import dev.fusebox.internal.policy.BreakerFields;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.VersionedPolicy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Maps policies to and from their messages.
 *
 * <p>A message that leaves {@code counts} out means attempts, whereas a policy that leaves it out means calls. So it is
 * written into every message, and marked where it was not the author's, so that a policy comes back as it was written.
 */
public final class PolicyMessages {
    private static final String BREAKER = PolicyFields.BREAKER.name();
    private static final String COUNTS = BreakerFields.COUNTS.name();

    private PolicyMessages() {}

    public static dev.fusebox.protocol.v1.Policy toMessage(VersionedPolicy policy) {
        return toMessage(policy.policy().toMap(), policy.version());
    }

    /** Takes the sections and what says where they apply. The rest is for people. Equal policies give equal bytes. */
    public static dev.fusebox.protocol.v1.Policy toMessage(Map<String, ?> policy, long version) {
        Map<String, Object> fields = new LinkedHashMap<>(policy);
        fields.entrySet()
                .removeIf(field ->
                        !(field.getValue() instanceof Map<?, ?>) && !PolicyFields.IDENTITY.contains(field.getKey()));
        boolean countsByDefault = lacksCounts(fields);
        if (countsByDefault) {
            setCounts(fields, BreakerFields.COUNTS.byDefault());
        }
        return dev.fusebox.protocol.v1.Policy.newBuilder()
                .setName(String.valueOf(policy.get(PolicyFields.NAME.name())))
                .setVersion(version)
                .setDefinition(toStruct(fields))
                .setCountsByDefault(countsByDefault)
                .build();
    }

    /** Throws an {@link IllegalArgumentException} that names the field, unless all of it is understood. */
    public static VersionedPolicy fromMessage(dev.fusebox.protocol.v1.Policy message) {
        return new VersionedPolicy(Policy.fromSavedMap(fieldsOf(message)), message.getVersion());
    }

    /** As plain data, which has not been checked. */
    public static Map<String, Object> fieldsOf(dev.fusebox.protocol.v1.Policy message) {
        Map<String, Object> fields = fromStruct(message.getDefinition());
        if (message.getCountsByDefault()) {
            setCounts(fields, null);
        } else if (lacksCounts(fields)) {
            setCounts(fields, Choices.word(Counts.ATTEMPTS));
        }
        return fields;
    }

    private static boolean lacksCounts(Map<String, Object> fields) {
        return PolicyFields.isOn(fields, BREAKER)
                && fields.get(BREAKER) instanceof Map<?, ?> breaker
                && !breaker.containsKey(COUNTS);
    }

    /** Null removes it. */
    private static void setCounts(Map<String, Object> fields, @Nullable Object counts) {
        if (fields.get(BREAKER) instanceof Map<?, ?> breaker) {
            Map<Object, Object> changed = new LinkedHashMap<>(breaker);
            changed.compute(COUNTS, (name, old) -> counts);
            fields.put(BREAKER, changed);
        }
    }

    private static Struct toStruct(Map<?, ?> fields) {
        Struct.Builder struct = Struct.newBuilder();
        new TreeMap<Object, Object>(fields).forEach((name, value) -> struct.putFields(name.toString(), toValue(value)));
        return struct.build();
    }

    private static Value toValue(Object value) {
        Value.Builder message = Value.newBuilder();
        if (value instanceof Map<?, ?> fields) {
            message.setStructValue(toStruct(fields));
        } else if (value instanceof List<?> items) {
            message.setListValue(ListValue.newBuilder()
                    .addAllValues(items.stream().map(PolicyMessages::toValue).toList()));
        } else if (value instanceof Number number) {
            message.setNumberValue(number.doubleValue());
        } else if (value instanceof Boolean flag) {
            message.setBoolValue(flag);
        } else {
            message.setStringValue((String) value);
        }
        return message.build();
    }

    private static Map<String, Object> fromStruct(Struct struct) {
        Map<String, Object> fields = new LinkedHashMap<>();
        struct.getFieldsMap().forEach((name, value) -> fields.put(name, fromValue(value)));
        return fields;
    }

    private static Object fromValue(Value value) {
        return switch (value.getKindCase()) {
            case STRUCT_VALUE -> fromStruct(value.getStructValue());
            case LIST_VALUE ->
                value.getListValue().getValuesList().stream()
                        .map(PolicyMessages::fromValue)
                        .toList();
            case NUMBER_VALUE -> Numbers.plain(value.getNumberValue());
            case BOOL_VALUE -> value.getBoolValue();
            case STRING_VALUE -> value.getStringValue();
            case NULL_VALUE, KIND_NOT_SET ->
                throw new IllegalArgumentException("The policy holds a field with no value");
        };
    }
}
