package dev.fusebox.jdbc;

import dev.fusebox.spi.GuardedMethod;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Stands in for one JDBC object. It forwards {@code unwrap} like any other method, so that gives what it gave with no guard. */
abstract class Forwarder<T> implements InvocationHandler {
    private static final Object[] NO_ARGUMENTS = {};

    final T target;

    Forwarder(T target) {
        this.target = target;
    }

    abstract @Nullable Object handle(Object proxy, Method method, @Nullable Object[] arguments) throws SQLException;

    final <P> P proxy(Class<P> type) {
        return type.cast(Proxy.newProxyInstance(Forwarder.class.getClassLoader(), new Class<?>[] {type}, this));
    }

    @Override
    public final @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] given) throws SQLException {
        Object[] arguments = given == null ? NO_ARGUMENTS : given;
        if (method.getDeclaringClass() == Object.class && method.getName().equals("equals")) {
            return hasSameTarget(arguments[0]);
        }
        return handle(proxy, method, arguments);
    }

    final @Nullable Object forward(Method method, @Nullable Object[] arguments) throws SQLException {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            return GuardedMethod.<SQLException>unchecked(() -> {
                throw e.getTargetException();
            });
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("Could not call " + method, e);
        }
    }

    private boolean hasSameTarget(@Nullable Object other) {
        return other != null
                && Proxy.isProxyClass(other.getClass())
                && Proxy.getInvocationHandler(other) instanceof Forwarder<?> that
                && target.equals(that.target);
    }
}
