package dev.fusebox.internal.agent;

import dev.fusebox.internal.context.UsualValue;
import dev.fusebox.spi.ContextPropagator;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Keeps a call on its caller's thread while that has a transaction. Work on another thread would be outside it, and would
 * stay when it rolls back. The frameworks are asked by reflection, since the agent depends on neither.
 *
 * @param question a static method that tells of the current thread's transaction
 * @param none its answer when there is none
 */
record OpenTransaction(Method question, Object none) implements ContextPropagator {
    private static final String SPRING = "org.springframework.transaction.support.TransactionSynchronizationManager";
    private static final String QUARKUS = "io.quarkus.narayana.jta.QuarkusTransaction";

    /** JTA's {@code Status.STATUS_NO_TRANSACTION}. */
    private static final int NO_TRANSACTION = 6;

    static List<ContextPropagator> detectors(ClassLoader loader) {
        return Stream.of(
                        find(loader, SPRING, "isActualTransactionActive", false),
                        find(loader, QUARKUS, "getStatus", NO_TRANSACTION))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<ContextPropagator> find(ClassLoader loader, String type, String method, Object none) {
        try {
            return Optional.of(
                    new OpenTransaction(Class.forName(type, false, loader).getMethod(method), none));
        } catch (ClassNotFoundException | NoSuchMethodException absent) {
            return Optional.empty();
        }
    }

    @Override
    public UnaryOperator<Runnable> capture() {
        return UsualValue.NOTHING;
    }

    @Override
    public boolean pinsToThread() {
        try {
            return !none.equals(question.invoke(null));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Could not tell whether a transaction is open", e);
        }
    }
}
