package dev.fusebox.jdbc;

import java.lang.reflect.Method;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A result set or a connection's metadata, which leads back to the guarded object that made it and not to the pool's. */
final class ChildHandler extends Forwarder<Object> {
    private final Class<?> parentType;
    private final Object parent;

    ChildHandler(Object child, Class<?> parentType, Object parent) {
        super(child);
        this.parentType = parentType;
        this.parent = parent;
    }

    @Override
    @Nullable
    Object handle(Object proxy, Method method, @Nullable Object[] arguments) throws SQLException {
        Object result = forward(method, arguments);
        return method.getReturnType() == parentType ? parent : result;
    }
}
