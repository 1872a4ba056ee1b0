package dev.fusebox.spring;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NativeDetector;

/**
 * A client, or its builder, with one method replaced: {@code mutate} or {@code build}. It is a proxy because they have other
 * methods in each version of Spring.
 */
record ClientProxy<T>(Class<T> type, T target, String replaced, Function<T, Object> replacement)
        implements InvocationHandler {
    /** A target that is not Spring's own, such as a mock, is returned as it is. A native image cannot make the proxy. */
    static <T> T of(Class<T> type, T target, String replaced, Function<T, Object> replacement) {
        if (!target.getClass().getName().startsWith(type.getPackageName() + ".Default")
                || NativeDetector.inNativeImage()) {
            return target;
        }
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, new ClientProxy<>(type, target, replaced, replacement)));
    }

    @Override
    @SuppressWarnings("unchecked")
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        if (method.getName().equals(replaced)) {
            return replacement.apply(target);
        }
        return switch (method.getName()) {
            case "apply" -> {
                ((Consumer<Object>) arguments[0]).accept(proxy);
                yield proxy;
            }
            case "equals" -> arguments[0] == proxy || arguments[0] == target;
            default -> forward(proxy, method, arguments);
        };
    }

    /** A builder returns itself or its clone. */
    private @Nullable Object forward(Object proxy, Method method, Object[] arguments) throws Throwable {
        try {
            Object result = method.invoke(target, arguments);
            if (result == target) {
                return proxy;
            }
            return type.isInstance(result) ? of(type, type.cast(result), replaced, replacement) : result;
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
