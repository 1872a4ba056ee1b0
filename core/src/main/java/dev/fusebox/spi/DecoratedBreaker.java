package dev.fusebox.spi;

import dev.fusebox.CircuitState;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The breaker of a {@link DecoratedEndpoint}, for a library that does not say which admission an outcome belongs to. It can decide, or
 * it can follow that library's own breaker, and so be ready to take over. With no breaker section it is closed. Fusebox may add methods.
 */
public interface DecoratedBreaker {
    /** The calls that it would judge now: its window, or its trials while half-open. */
    record Counts(long calls, long failures, long slowCalls) {}

    /** Its own, whatever an override says. */
    CircuitState state();

    Duration coolDownLeft();

    Counts counts();

    /** It changes whenever an operator has changed the state, by a reset or by ending a force-open. */
    int operatorChanges();

    /** Whether the section's {@code ignoreExceptions} has it. */
    boolean ignores(Throwable thrown);

    /** Whether the section's {@code recordExceptions} allows it. */
    boolean records(Throwable thrown);

    /** An attempt that is admitted must be recorded or released. */
    boolean admit();

    void release();

    /** Judges an outcome. The exception is that of a failure, if it has one. */
    void record(boolean failed, @Nullable Throwable thrown, long nanos);

    /** Keeps an outcome that the other breaker judges. */
    void observe(boolean failed, @Nullable Throwable thrown, long nanos);

    /** The other breaker has come to this state by its own rules. */
    void follow(CircuitState state);

    /** The service has set this state. An open one lasts for the given time, or with null for the section's cool-down. */
    void set(CircuitState state, @Nullable Duration openFor);
}
