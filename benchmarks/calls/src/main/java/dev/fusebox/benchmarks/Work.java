package dev.fusebox.benchmarks;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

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
    private int calls;

    Work(boolean oneInTenFails) {
        this.failing = oneInTenFails;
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
        return CompletableFuture.completedFuture(get());
    }
}
