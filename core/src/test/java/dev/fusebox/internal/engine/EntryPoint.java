package dev.fusebox.internal.engine;

import dev.fusebox.Call;
import dev.fusebox.Guard;
import dev.fusebox.Permit;
import dev.fusebox.Verdict;
import dev.fusebox.internal.time.FakeEnvironment;
import dev.fusebox.spi.AdapterGuard;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** The ways into the engine, each made to look like a blocking call, so that one scenario can run through them all. */
enum EntryPoint {
    BLOCKING {
        @Override
        Object call(Guard guard, FakeEnvironment time, Call<?, ?> work) throws Exception {
            return guard.call(work);
        }
    },
    ASYNC {
        @Override
        Object call(Guard guard, FakeEnvironment time, Call<?, ?> work) throws Exception {
            return finish(time, guard.callAsync(() -> stageOf(work)));
        }
    },
    /** The first attempt's stage completes only after the guard has returned. */
    ASYNC_PENDING {
        @Override
        Object call(Guard guard, FakeEnvironment time, Call<?, ?> work) throws Exception {
            CompletableFuture<Object> returned = new CompletableFuture<>();
            CompletableFuture<Object> call = guard.callAsync(() -> {
                CompletableFuture<Object> stage = stageOf(work);
                return returned.thenCompose(now -> stage);
            });
            returned.complete("now");
            return finish(time, call);
        }
    },
    BY_HAND {
        @Override
        Object call(Guard guard, FakeEnvironment time, Call<?, ?> work) throws Exception {
            try (Permit permit = guard.acquire()) {
                try {
                    Object result = work.call();
                    permit.complete(Verdict.SUCCESS);
                    return result;
                } catch (Exception e) {
                    permit.complete(e instanceof IOException ? Verdict.FAILURE : Verdict.IGNORED);
                    throw e;
                }
            }
        }
    },
    ADAPTER {
        @Override
        Object call(Guard guard, FakeEnvironment time, Call<?, ?> work) throws Exception {
            return AdapterGuard.of(guard).run(attempt -> work.call(), null);
        }
    };

    abstract Object call(Guard guard, FakeEnvironment time, Call<?, ?> work) throws Exception;

    private static CompletableFuture<Object> stageOf(Call<?, ?> work) {
        try {
            return CompletableFuture.completedFuture(work.call());
        } catch (Throwable t) {
            return CompletableFuture.failedFuture(t);
        }
    }

    private static Object finish(FakeEnvironment time, CompletableFuture<Object> future) throws Exception {
        while (!future.isDone()) {
            time.advance(Duration.ofMillis(1));
        }
        Throwable thrown = future.handle((result, failure) -> failure).join();
        if (thrown instanceof Error error) {
            throw error;
        }
        if (thrown instanceof Exception exception) {
            throw exception;
        }
        return future.join();
    }
}
