package dev.fusebox.quarkus.internal;

import jakarta.interceptor.InvocationContext;
import jakarta.transaction.Status;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.Transactional;
import java.sql.SQLException;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells when an attempt has spoilt its caller's transaction, so that a retry could only fail, or succeed and be rolled back. */
record CallersTransaction(TransactionManager manager) {
    /** Causes can form a loop. */
    private static final int MAX_CAUSES = 16;

    boolean isSpoiltBy(Throwable thrown, InvocationContext invocation) throws SystemException {
        int status = manager.getStatus();
        if (status != Status.STATUS_ACTIVE) {
            return status != Status.STATUS_NO_TRANSACTION;
        }
        // After a failed statement, Postgres refuses every other.
        return !suspendsIt(invocation.getInterceptorBinding(Transactional.class))
                && Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                        .limit(MAX_CAUSES)
                        .anyMatch(SQLException.class::isInstance);
    }

    private static boolean suspendsIt(@Nullable Transactional own) {
        return own != null
                && (own.value() == Transactional.TxType.REQUIRES_NEW
                        || own.value() == Transactional.TxType.NOT_SUPPORTED);
    }
}
