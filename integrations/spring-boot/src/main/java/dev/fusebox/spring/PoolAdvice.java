package dev.fusebox.spring;

import dev.fusebox.jdbc.FuseboxJdbc;
import dev.fusebox.spi.GuardedMethod;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.ProxyMethodInvocation;

/** Guards the connections of one pool's proxy. */
record PoolAdvice(DataSource pool, Supplier<FuseboxJdbc> jdbc, BooleanSupplier started) implements MethodInterceptor {
    /** The pool itself if the source leads to a guarded one, and otherwise the source. */
    static DataSource unguarded(DataSource source) {
        try {
            return source.isWrapperFor(PoolAdvice.class)
                    ? source.unwrap(PoolAdvice.class).pool()
                    : source;
        } catch (SQLException | RuntimeException doesNotSay) {
            return source;
        }
    }

    @Override
    public @Nullable Object invoke(MethodInvocation call) throws Throwable {
        return switch (call.getMethod().getName()) {
            case "getConnection" -> started.getAsBoolean() ? borrow((ProxyMethodInvocation) call) : call.proceed();
            case "isWrapperFor" ->
                asksFor(FuseboxJdbc.class, call) || asksFor(PoolAdvice.class, call) ? true : call.proceed();
            case "unwrap" -> unwrap(call);
            default -> call.proceed();
        };
    }

    /** An invocation proceeds only once, so each attempt has a copy. */
    private Connection borrow(ProxyMethodInvocation call) throws SQLException {
        return jdbc.get().borrow(() -> (Connection)
                Objects.requireNonNull(GuardedMethod.<SQLException>unchecked(call.invocableClone()::proceed)));
    }

    private @Nullable Object unwrap(MethodInvocation call) throws Throwable {
        if (asksFor(PoolAdvice.class, call)) {
            return this;
        }
        return asksFor(FuseboxJdbc.class, call) ? jdbc.get() : call.proceed();
    }

    private static boolean asksFor(Class<?> type, MethodInvocation call) {
        return call.getArguments().length == 1 && type.equals(call.getArguments()[0]);
    }
}
