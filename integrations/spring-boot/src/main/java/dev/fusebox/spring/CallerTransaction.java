package dev.fusebox.spring;

import dev.fusebox.Guard;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.GuardedMethod;
import java.lang.reflect.Method;
import java.sql.SQLException;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.annotation.AnnotationTransactionAttributeSource;
import org.springframework.transaction.support.ResourceHolderSupport;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Makes a blocking call inside its caller's transaction. Once that transaction can only roll back there is no retry, which
 * could keep nothing and would hide the first exception behind "current transaction is aborted".
 */
final class CallerTransaction {
    /** Causes can form a loop. */
    private static final int MAX_CAUSES = 16;

    private CallerTransaction() {}

    static boolean isOpen() {
        return Libraries.TRANSACTIONS && TransactionSynchronizationManager.isActualTransactionActive();
    }

    /** Whether the method has a transaction or a savepoint of its own, or suspends its caller's. */
    static boolean isShieldedFrom(Method method, Class<?> type) {
        return Libraries.TRANSACTIONS && Propagation.shieldsCaller(method, type);
    }

    /** @param shielded as {@link #isShieldedFrom} */
    @SuppressWarnings("NullAway") // The result may be null.
    static @Nullable Object call(
            Guard guard,
            GuardedMethod.Invocation work,
            boolean shielded,
            @Nullable Function<? super Exception, ? extends @Nullable Object> fallback) {
        return AdapterGuard.of(guard)
                .forBlockingCall()
                .run(
                        attempt -> {
                            try {
                                return GuardedMethod.<Exception>unchecked(work);
                            } catch (Exception thrown) {
                                if (isRollbackOnly() || (!shielded && cameFromDatabase(thrown))) {
                                    attempt.forbidRetry();
                                }
                                return GuardedMethod.<RuntimeException>unchecked(() -> {
                                    throw thrown;
                                });
                            }
                        },
                        fallback);
    }

    /** A fallback hides a failed statement from the caller, who must not then believe that its transaction committed. */
    static void beforeFallback(Throwable failure) {
        if (Libraries.JDBC && isOpen() && cameFromDatabase(failure)) {
            AbortedTransactions.markRollbackOnly();
        }
    }

    private static boolean isRollbackOnly() {
        return TransactionSynchronizationManager.getResourceMap().values().stream()
                .anyMatch(resource -> resource instanceof ResourceHolderSupport holder && holder.isRollbackOnly());
    }

    /** Postgres aborts a transaction at any failed statement, and others do at a deadlock, without Spring knowing. */
    private static boolean cameFromDatabase(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .anyMatch(SQLException.class::isInstance);
    }

    /** In a class of its own, which is loaded only if its library is there. */
    private static final class Propagation {
        static boolean shieldsCaller(Method method, Class<?> type) {
            TransactionDefinition own =
                    new AnnotationTransactionAttributeSource(false).getTransactionAttribute(method, type);
            return own != null
                    && switch (own.getPropagationBehavior()) {
                        case TransactionDefinition.PROPAGATION_REQUIRES_NEW,
                                TransactionDefinition.PROPAGATION_NESTED,
                                TransactionDefinition.PROPAGATION_NOT_SUPPORTED -> true;
                        default -> false;
                    };
        }
    }
}
