package dev.fusebox.internal.method;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A method whose parameters make it a fallback of a guarded method.
 *
 * @param caught the type of its last parameter, or null if it takes no exception
 */
record Fallback(Method method, @Nullable Class<?> caught) {
    /** It takes the guarded method's parameters, or an exception, or both in that order. */
    static Optional<Fallback> of(Method guarded, Method candidate) {
        List<Class<?>> wanted = List.of(guarded.getParameterTypes());
        List<Class<?>> given = List.of(candidate.getParameterTypes());
        if (given.equals(wanted)) {
            return Optional.of(new Fallback(candidate, null));
        }
        int last = given.size() - 1;
        return takesException(candidate) && (last == 0 || given.subList(0, last).equals(wanted))
                ? Optional.of(new Fallback(candidate, given.get(last)))
                : Optional.empty();
    }

    static boolean takesException(Method method) {
        int count = method.getParameterCount();
        return count > 0 && Throwable.class.isAssignableFrom(method.getParameterTypes()[count - 1]);
    }

    boolean canAnswerFor(Method guarded) {
        return guarded.getReturnType().isAssignableFrom(method.getReturnType())
                && !argumentsDiffer(guarded.getGenericReturnType(), method.getGenericReturnType());
    }

    boolean catchesAll() {
        return caught == null || caught.isAssignableFrom(Exception.class);
    }

    /** How many classes lie above the one that it takes, so the greater is the closer. */
    int depth() {
        int depth = 0;
        for (Class<?> type = caught; type != null; type = type.getSuperclass()) {
            depth++;
        }
        return depth;
    }

    @Nullable
    Object invoke(Object bean, @Nullable Object[] arguments, Throwable cause) throws Throwable {
        Object[] all = Arrays.copyOf(arguments, method.getParameterCount(), Object[].class);
        if (caught != null) {
            all[all.length - 1] = cause;
        }
        try {
            return method.invoke(bean, all);
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNullElse(e.getCause(), e);
        }
    }

    /** Only where that is certain, as for a future of a String and one of an Integer. */
    private static boolean argumentsDiffer(Type wanted, Type given) {
        return wanted instanceof ParameterizedType first
                && given instanceof ParameterizedType second
                && first.getRawType().equals(second.getRawType())
                && first.getActualTypeArguments()[0] instanceof Class<?> one
                && second.getActualTypeArguments()[0] instanceof Class<?> other
                && !one.isAssignableFrom(other);
    }
}
