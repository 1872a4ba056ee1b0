package dev.fusebox.internal.context;

import dev.fusebox.spi.ContextPropagator;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Carries a value that each thread has, or has null of. Thread-safe. */
public final class ThreadValue<V> implements ContextPropagator {
    private final Supplier<? extends @Nullable V> get;
    private final Consumer<@Nullable V> put;
    private final @Nullable V usual;
    private final UsualValue carryingUsual;

    public ThreadValue(Supplier<? extends @Nullable V> get, Consumer<@Nullable V> put, @Nullable V usual) {
        this.get = get;
        this.put = put;
        this.usual = usual;
        this.carryingUsual = new UsualValue(carrying(usual));
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // An equal value would be another object on the other thread.
    public UnaryOperator<Runnable> capture() {
        V captured = get.get();
        return captured == usual ? carryingUsual : carrying(captured);
    }

    @SuppressWarnings("ReferenceEquality")
    void restoreUsual() {
        if (get.get() != usual) {
            put.accept(usual);
        }
    }

    private UnaryOperator<Runnable> carrying(@Nullable V captured) {
        return task -> () -> {
            V own = get.get();
            put.accept(captured);
            try {
                task.run();
            } finally {
                put.accept(own);
            }
        };
    }
}
