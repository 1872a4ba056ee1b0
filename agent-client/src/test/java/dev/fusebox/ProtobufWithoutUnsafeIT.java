package dev.fusebox;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.GeneratedMessageLite;
import com.google.protobuf.MessageLite;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Holds the bundled protobuf, whose {@code Unsafe} is replaced, against the original. It uses the jar from before the shrinking,
 * which still has every method of every message.
 */
class ProtobufWithoutUnsafeIT {
    private static final String SHADED = "dev.fusebox.internal.shaded.";
    private static final Map<Class<?>, Object> VALUES = Map.ofEntries(
            Map.entry(boolean.class, true),
            Map.entry(int.class, -7),
            Map.entry(long.class, Long.MAX_VALUE - 7),
            Map.entry(float.class, 0.7f),
            Map.entry(double.class, -0.7),
            Map.entry(String.class, "ascii, é, 漢 and 😀"),
            Map.entry(ByteString.class, ByteString.copyFromUtf8("bytes")));

    @Test
    void everyFieldOfEveryMessageIsReadMergedAndWrittenAsByTheOriginal() throws Exception {
        int checked = 0;
        try (AgentJar jar = new AgentJar(Path.of(System.getProperty("unshrunk.jar")))) {
            for (String name : jar.classNames()) {
                if (name.matches(SHADED + "(protocol\\..*|.*\\.protobuf\\.(Struct|Value|ListValue))")) {
                    for (MessageLite sample : samplesOf(originalOf(name))) {
                        check(sample, jar.loadClass(name));
                        checked++;
                    }
                }
            }
        }
        assertThat(checked).isGreaterThan(100);
    }

    private static void check(MessageLite sample, Class<?> bundled) throws ReflectiveOperationException {
        Method parse = bundled.getMethod("parseFrom", byte[].class);
        Method write = bundled.getMethod("toByteArray");
        Object parsed = parse.invoke(null, sample.toByteArray());
        Object builder = bundled.getMethod("newBuilder", bundled).invoke(null, parsed);
        Object copy = builder.getClass().getMethod("build").invoke(builder);

        assertThat(write.invoke(parsed)).as("%s", sample).isEqualTo(sample.toByteArray());
        assertThat(write.invoke(copy)).as("%s", sample).isEqualTo(sample.toByteArray());
        assertThat(copy).isEqualTo(parsed).hasSameHashCodeAs(parsed);
    }

    private static Class<?> originalOf(String name) throws ClassNotFoundException {
        return Class.forName(
                name.replace(SHADED + "protocol.", "dev.fusebox.protocol.").replace(SHADED, ""));
    }

    /** One for each method that sets a field, adds to a list or puts into a map. A class that is no message has none. */
    private static List<MessageLite> samplesOf(Class<?> type) throws ReflectiveOperationException {
        List<MessageLite> samples = new ArrayList<>();
        if (type.getSuperclass() != GeneratedMessageLite.class) {
            return samples;
        }
        Method newBuilder = type.getMethod("newBuilder");
        for (Method setter : newBuilder.getReturnType().getDeclaredMethods()) {
            if (setsOneValue(setter)) {
                List<Object> arguments = new ArrayList<>();
                for (Class<?> parameter : setter.getParameterTypes()) {
                    arguments.add(valueOf(parameter));
                }
                Object builder = setter.invoke(newBuilder.invoke(null), arguments.toArray());
                samples.add(((MessageLite.Builder) builder).build());
            }
        }
        return samples;
    }

    private static boolean setsOneValue(Method method) {
        return method.getName().matches(method.getParameterCount() == 1 ? "(set|add).*" : "put.*")
                && Stream.of(method.getParameterTypes())
                        .allMatch(type ->
                                VALUES.containsKey(type) || type.isEnum() || MessageLite.class.isAssignableFrom(type));
    }

    private static Object valueOf(Class<?> type) throws ReflectiveOperationException {
        if (VALUES.containsKey(type)) {
            return VALUES.get(type);
        }
        if (type.isEnum()) {
            // The last is UNRECOGNIZED, which cannot be set.
            Object[] constants = type.getEnumConstants();
            return constants[constants.length - 2];
        }
        return type.getMethod("getDefaultInstance").invoke(null);
    }
}
