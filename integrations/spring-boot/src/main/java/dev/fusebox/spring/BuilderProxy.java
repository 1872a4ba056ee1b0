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
 * A client's builder with another {@code build()}. Only then is it known which interceptors and which factory the application
 * has given it. It is a proxy because the builders have other methods in each version of Spring.
 */
record BuilderProxy<B>(Class<B> type, B builder, Function<B, Object> build) implements InvocationHandler {
    /** A builder that is not Spring's own, such as a mock, is returned as it is. A native image cannot make the proxy. */
    static <B> B of(Class<B> type, B builder, Function<B, Object> build) {
        if (!builder.getClass().getName().startsWith(type.getPackageName() + ".Default")
                || NativeDetector.inNativeImage()) {
            return builder;
        }
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, new BuilderProxy<>(type, builder, build)));
    }

    @Override
    @SuppressWarnings("unchecked")
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        return switch (method.getName()) {
            case "build" -> build.apply(builder);
            case "apply" -> {
                ((Consumer<Object>) arguments[0]).accept(proxy);
                yield proxy;
            }
            case "equals" -> arguments[0] == proxy || arguments[0] == builder;
            default -> forward(proxy, method, arguments);
        };
    }

    private @Nullable Object forward(Object proxy, Method method, Object[] arguments) throws Throwable {
        try {
            Object result = method.invoke(builder, arguments);
            if (result == builder) {
                return proxy;
            }
            return type.isInstance(result) ? of(type, type.cast(result), build) : result;
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
