package dev.fusebox.protocol;

import com.google.protobuf.ListValue;
import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import dev.fusebox.Policy;
import dev.fusebox.internal.format.Numbers;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.VersionedPolicy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Maps policies to and from their messages. */
public final class PolicyMessages {
    private PolicyMessages() {}

    /** Leaves out what only people read. */
    public static dev.fusebox.protocol.v1.Policy toMessage(VersionedPolicy policy) {
        Map<String, Object> fields = new LinkedHashMap<>(policy.policy().toMap());
        fields.remove(PolicyFields.DESCRIPTION.name());
        fields.remove(PolicyFields.RUNBOOK.name());
        return dev.fusebox.protocol.v1.Policy.newBuilder()
                .setName(policy.name())
                .setVersion(policy.version())
                .setDefinition(toStruct(fields))
                .build();
    }

    /** Throws an {@link IllegalArgumentException} that names the field, unless all of it is understood. */
    public static VersionedPolicy fromMessage(dev.fusebox.protocol.v1.Policy message) {
        return new VersionedPolicy(Policy.fromMap(fromStruct(message.getDefinition())), message.getVersion());
    }

    private static Struct toStruct(Map<?, ?> fields) {
        Struct.Builder struct = Struct.newBuilder();
        fields.forEach((name, value) -> struct.putFields(name.toString(), toValue(value)));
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
