package dev.fusebox;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** What a compiler or a framework can see of a class, as text. The text of an annotated type shows its nullness. */
final class Declarations {
    private Declarations() {}

    static List<String> of(Class<?> type) {
        List<String> lines = new ArrayList<>();
        lines.add(line(
                type.toGenericString(),
                type.getAnnotations(),
                type.getDeclaringClass(),
                type.getAnnotatedSuperclass(),
                type.getAnnotatedInterfaces(),
                type.getPermittedSubclasses(),
                type.getRecordComponents()));
        Stream.of(type.getTypeParameters())
                .forEach(variable -> lines.add(line(variable, variable.getAnnotatedBounds())));
        Stream.of(type.getDeclaredFields()).map(Declarations::of).forEach(lines::add);
        Stream.of(type.getDeclaredConstructors()).map(Declarations::of).forEach(lines::add);
        Stream.of(type.getDeclaredMethods()).map(Declarations::of).forEach(lines::add);
        return lines;
    }

    private static String of(Field field) {
        return line(field.toGenericString(), field.getAnnotations(), field.getAnnotatedType());
    }

    private static String of(Executable executable) {
        return line(
                executable.toGenericString(),
                executable.getAnnotations(),
                executable.getAnnotatedReturnType(),
                executable.getParameters(),
                executable.getParameterAnnotations(),
                executable.getAnnotatedParameterTypes(),
                executable instanceof Method method ? method.getDefaultValue() : null);
    }

    private static String line(Object... parts) {
        return Arrays.deepToString(parts);
    }
}
