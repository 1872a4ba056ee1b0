package dev.fusebox.internal.method;

import java.lang.reflect.Method;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the methods that an annotation names as a fallback, and refuses one that would silently never be called. */
record FallbackSearch(Class<?> type, Method guarded, String name) {
    List<Fallback> find() {
        List<Method> named = named();
        List<Fallback> shaped = named.stream()
                .flatMap(method -> Fallback.of(guarded, method).stream())
                .toList();
        if (shaped.isEmpty()) {
            throw new IllegalArgumentException("its class has no fallback " + expected());
        }
        List<Fallback> found = shaped.stream()
                .filter(fallback -> fallback.canAnswerFor(guarded))
                .toList();
        if (found.isEmpty()) {
            throw wrongResult(shaped.get(0).method());
        }
        for (Method method : named) {
            if (Fallback.takesException(method)
                    && !fits(guarded, method)
                    && !isGeneric(method)
                    && !servesAnotherMethod(method)) {
                throw Fallback.of(guarded, method).isPresent()
                        ? wrongResult(method)
                        : neverCalled(method, "its parameters are not those of " + expected());
            }
        }
        for (Fallback fallback : found) {
            whyUnreachable(fallback, found).ifPresent(reason -> {
                throw neverCalled(fallback.method(), reason);
            });
            fallback.method().setAccessible(true);
        }
        return found;
    }

    /** Of a method and those that it overrides, only the first. */
    private List<Method> named() {
        Set<List<Class<?>>> seen = new HashSet<>();
        return methodsOf(type)
                .filter(method -> method.getName().equals(name))
                .filter(method -> seen.add(List.of(method.getParameterTypes())))
                .filter(method -> !method.equals(guarded))
                .toList();
    }

    private Optional<String> whyUnreachable(Fallback fallback, List<Fallback> all) {
        Class<?> caught = fallback.caught();
        if (caught == Throwable.class) {
            return all.stream()
                    .filter(other -> other.caught() == Exception.class
                            && other.method().getParameterCount()
                                    == fallback.method().getParameterCount())
                    .findFirst()
                    .map(other -> "only exceptions go to a fallback, and " + signature(other.method()) + " is closer");
        }
        return caught == null || (Exception.class.isAssignableFrom(caught) && caught != InterruptedException.class)
                ? Optional.empty()
                : Optional.of("an Error or an interrupt always goes to the caller");
    }

    /** Overloads may share a name among several methods, also those that another library's annotation guards. */
    private boolean servesAnotherMethod(Method candidate) {
        Set<String> annotated = methodsOf(type)
                .filter(method -> method.getDeclaringClass() != Object.class && method.getAnnotations().length > 0)
                .map(Method::getName)
                .collect(Collectors.toSet());
        return methodsOf(type)
                .filter(method -> !method.getName().equals(name) && annotated.contains(method.getName()))
                .anyMatch(method -> fits(method, candidate));
    }

    private static boolean fits(Method method, Method candidate) {
        return Fallback.of(method, candidate)
                .filter(fallback -> fallback.canAnswerFor(method))
                .isPresent();
    }

    private static Stream<Method> methodsOf(Class<?> type) {
        Stream<Class<?>> parents =
                Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()));
        return Stream.concat(
                Stream.of(type.getDeclaredMethods()).filter(method -> !method.isBridge()),
                parents.flatMap(FallbackSearch::methodsOf));
    }

    /** Its erased parameters are not those of the method that overrides it. */
    private static boolean isGeneric(Method method) {
        return Stream.concat(Stream.of(method.getGenericParameterTypes()), Stream.of(method.getGenericReturnType()))
                .anyMatch(TypeVariable.class::isInstance);
    }

    private IllegalArgumentException wrongResult(Method fallback) {
        return new IllegalArgumentException("its fallback " + name + " returns "
                + fallback.getGenericReturnType().getTypeName() + ", not "
                + guarded.getGenericReturnType().getTypeName());
    }

    private IllegalArgumentException neverCalled(Method fallback, String reason) {
        return new IllegalArgumentException(
                "its fallback " + signature(fallback) + " would never be called, since " + reason);
    }

    private String expected() {
        List<Class<?>> plain = List.of(guarded.getParameterTypes());
        List<Class<?>> withCause = new ArrayList<>(plain);
        withCause.add(Exception.class);
        return signature(plain) + " or " + signature(withCause);
    }

    private String signature(Method method) {
        return signature(List.of(method.getParameterTypes()));
    }

    private String signature(List<Class<?>> parameters) {
        return parameters.stream().map(Class::getSimpleName).collect(Collectors.joining(", ", name + "(", ")"));
    }
}
