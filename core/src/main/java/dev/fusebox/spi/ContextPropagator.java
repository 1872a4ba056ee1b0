package dev.fusebox.spi;

import dev.fusebox.internal.context.ThreadValue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Carries something that is bound to a thread, such as a request id, to the other threads that work on an asynchronous or
 * isolated call: its attempts, its judges and its fallback. It must be thread-safe. If it throws, that is logged, and the
 * call goes on without that context.
 *
 * <pre>{@code
 * ContextPropagator tenant = ContextPropagator.of(TENANT);                    // a ThreadLocal
 * ContextPropagator grpc = () -> io.grpc.Context.current()::wrap;
 * }</pre>
 */
@FunctionalInterface
public interface ContextPropagator {
    /**
     * Runs on the caller's thread as a call starts. The result wraps a task, so that it runs with what was captured and
     * then leaves its thread as it found it. It may be used many times, also on several threads at once.
     */
    UnaryOperator<Runnable> capture();

    /**
     * Whether the current thread holds something that cannot follow a call to another, such as an open transaction. While
     * it does, every attempt starts on the caller's thread: {@code isolated()} is disregarded, and an asynchronous call is
     * neither queued nor retried. The calls of an {@link AdapterGuard} are not affected.
     */
    default boolean pinsToThread() {
        return false;
    }

    static <V> ContextPropagator of(ThreadLocal<V> local) {
        return of(local::get, local::set, local::remove);
    }

    /** For a value that is null when a thread has none, which is when it is cleared rather than set. */
    static <V> ContextPropagator of(Supplier<? extends @Nullable V> get, Consumer<? super V> set, Runnable clear) {
        Consumer<@Nullable V> put = value -> {
            if (value == null) {
                clear.run();
            } else {
                set.accept(value);
            }
        };
        return new ThreadValue<>(get, put, null);
    }
}
