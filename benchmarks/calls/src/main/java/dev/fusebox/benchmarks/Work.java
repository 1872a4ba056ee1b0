package dev.fusebox.benchmarks;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The trivial call. */
final class Work implements Supplier<Object> {
    /** Made once and with no stack trace, so that what is measured is the library's handling of it. */
    @SuppressWarnings("StaticAssignmentOfThrowable")
    static final class Broken extends RuntimeException {
        static final Broken INSTANCE = new Broken();

        private Broken() {
            super("broken", null, false, false);
        }
    }

    private final Object result = new Object();
    private final boolean failing;
    private final boolean completesLater;
    private int calls;
    private @Nullable CompletableFuture<Object> pending;

    Work(Scenario scenario) {
        this.failing = scenario == Scenario.FAILURES;
        this.completesLater = scenario == Scenario.ASYNC_PENDING;
    }

    @Override
    public Object get() {
        if (failing && ++calls == 10) {
            calls = 0;
            throw Broken.INSTANCE;
        }
        return result;
    }

    CompletionStage<Object> later() {
        if (!completesLater) {
            return CompletableFuture.completedFuture(get());
        }
        pending = new CompletableFuture<>();
        return pending;
    }

    /** Completes the stage that it gave last, if that is pending, and returns the result of the guarded one. */
    Object await(CompletionStage<Object> guarded) {
        if (pending != null) {
            pending.complete(get());
        }
        return guarded.toCompletableFuture().join();
    }
}
