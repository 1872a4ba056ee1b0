package dev.fusebox.quarkus.internal;

import dev.fusebox.jdbc.FuseboxJdbc;
import dev.fusebox.spi.GuardedMethod;
import io.agroal.api.AgroalDataSource;
import io.agroal.api.transaction.TransactionIntegration;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Guards one pool's connections, and leaves its health check and its metrics alone. Until the application has started there
 * is no guard, since a migration must not be held to a timeout that was chosen for requests.
 */
record PoolHandler(AgroalDataSource pool, CompletableFuture<FuseboxJdbc> guard) implements InvocationHandler {
    @Override
    @SuppressWarnings("ReferenceEquality") // A pool equals only itself.
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws SQLException {
        if (arguments != null && method.getName().equals("equals")) {
            return proxy == arguments[0];
        }
        if (method.getReturnType() != Connection.class || !guard.isDone()) {
            return forward(method, arguments);
        }
        return transactionHoldsConnection()
                ? guard.join().wrapConnection(connect(method, arguments))
                : guard.join().borrow(() -> connect(method, arguments));
    }

    /** Agroal then hands out that one again. It must not queue behind the callers who are waiting for it. */
    private boolean transactionHoldsConnection() throws SQLException {
        TransactionIntegration transactions =
                pool.getConfiguration().connectionPoolConfiguration().transactionIntegration();
        return transactions.getTransactionAware() != null;
    }

    private Connection connect(Method method, Object @Nullable [] arguments) throws SQLException {
        return (Connection) Objects.requireNonNull(forward(method, arguments));
    }

    private @Nullable Object forward(Method method, Object @Nullable [] arguments) throws SQLException {
        return GuardedMethod.<SQLException>unchecked(() -> {
            try {
                return method.invoke(pool, arguments);
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
            }
        });
    }
}
