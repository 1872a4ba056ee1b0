package dev.fusebox.controlplane.platform.store;

import jakarta.inject.Singleton;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells a database that cannot be reached, or a pool with no free connection, from a statement that is wrong. */
@Singleton
public class Outages {
    private static final int DEEPEST_CAUSE = 10;
    private static final String POOL_EXHAUSTED = "Sorry, acquisition timeout!";

    /** Longer than the pool waits for a connection, and than the watch takes to give up on one. */
    private static final Duration AFTERMATH = Duration.ofSeconds(5);

    private volatile long lastSeen = System.nanoTime() - AFTERMATH.toNanos();

    /** The reason, if the failure comes from an outage. */
    public Optional<String> describe(Throwable failure) {
        // The transaction manager attaches the reason for a failed commit as a suppressed exception.
        List<Throwable> causes = chain(failure)
                .flatMap(cause -> Stream.concat(
                        Stream.of(cause), Arrays.stream(cause.getSuppressed()).flatMap(Outages::chain)))
                .toList();
        boolean lately = System.nanoTime() - lastSeen < AFTERMATH.toNanos();
        // The pool interrupts an attempt to connect that takes too long, and the next ones then fail with no
        // SQLException.
        return causes.stream()
                .filter(cause -> cause instanceof SQLException sql
                        ? isOutage(sql.getSQLState(), lately) || isPoolTimeout(sql)
                        : cause instanceof InterruptedException)
                .map(cause -> Objects.requireNonNullElse(cause.getMessage(), "No connection could be made in time."))
                .findFirst();
    }

    /** Whether every connection stayed in use for as long as the pool waits. The pool marks that by its message alone. */
    public static boolean isPoolExhausted(Throwable failure) {
        return chain(failure)
                .anyMatch(cause -> cause instanceof SQLException && POOL_EXHAUSTED.equals(cause.getMessage()));
    }

    /** {@link DatabaseWatch} has just failed to get an answer. */
    void seen() {
        lastSeen = System.nanoTime();
    }

    /** After an outage, the pool may still be waiting for an attempt to connect that will never be answered. */
    private static boolean isPoolTimeout(SQLException failure) {
        return failure.getCause() instanceof TimeoutException;
    }

    private static Stream<Throwable> chain(Throwable failure) {
        return Stream.iterate(failure, cause -> cause != null, Throwable::getCause)
                .limit(DEEPEST_CAUSE);
    }

    /**
     * The classes are: connection, login, resources, and operator intervention. Then come a missing database, a read-only
     * one, and a transaction that {@link Sql#rollBackIfAbandoned} ended. The pool's other errors have no state, and tables are
     * missing during a restore; either is a bug unless the watch has failed too.
     */
    private static boolean isOutage(@Nullable String state, boolean watchFailed) {
        if (state == null || state.equals("42P01")) {
            return watchFailed;
        }
        return state.matches("(08|28|53|57).*|3D000|25006|25P03");
    }
}
