package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.Guard;
import dev.fusebox.Guarded;
import dev.fusebox.RetryPolicy;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.Verdict;
import dev.fusebox.spi.GuardedMethod;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.net.SocketException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SuppressWarnings({"UnusedMethod", "UnusedVariable"}) // Fallbacks are found by their names.
class GuardedMethodTest extends EngineFixture {
    static class Base {
        String spare(int id, IOException cause) {
            return id + " io " + cause.getClass().getSimpleName();
        }
    }

    static class Shop extends Base {
        @Guarded(value = "e", fallback = "spare")
        String item(int id) {
            return "item";
        }

        String spare(int id, Throwable cause) {
            return id + " any " + cause.getClass().getSimpleName();
        }

        String spare(int id, FileNotFoundException cause) {
            return id + " file";
        }

        String spare(IllegalStateException cause) {
            return "state";
        }

        @Guarded(value = "e", fallback = "spare")
        Integer price(String name) {
            return 1;
        }

        Integer spare(String name, Exception cause) {
            return 0;
        }

        @Guarded(value = "e", fallback = "narrow")
        Object picky(int id) {
            return "item";
        }

        Object narrow(int id, IOException cause) {
            return "narrow";
        }

        @Guarded(value = "e", fallback = "later")
        CompletableFuture<Object> stage(int id) {
            return CompletableFuture.completedFuture("item");
        }

        CompletableFuture<Object> later(int id, IOException cause) {
            return CompletableFuture.completedFuture("later");
        }
    }

    static class Mistakes {
        @Guarded(value = "e", fallback = "a")
        void parameters(int id) {}

        void a(int id) {}

        void a(long id, IOException cause) {}

        @Guarded(value = "e", fallback = "b")
        void error() {}

        void b(OutOfMemoryError cause) {}

        @Guarded(value = "e", fallback = "c")
        void shadowed() {}

        void c(Exception cause) {}

        void c(Throwable cause) {}

        @Guarded(value = "e", fallback = "d")
        String result(int id) {
            return "";
        }

        String d(int id, Exception cause) {
            return "";
        }

        int d(int id, IOException cause) {
            return 0;
        }
    }

    @Test
    void theClosestFallbackIsCalled() {
        assertThat(failing("item", new FileNotFoundException())).isEqualTo("7 file");
        assertThat(failing("item", new SocketException())).isEqualTo("7 io SocketException");
        assertThat(failing("item", new IllegalStateException())).isEqualTo("state");
        assertThat(failing("item", new TimeoutException())).isEqualTo("7 any TimeoutException");
    }

    @Test
    void aWrappedExceptionIsMatchedByWhatIsInside() {
        assertThat(failing("item", new CompletionException(new UncheckedIOException(new SocketException()))))
                .isEqualTo("7 io SocketException");
    }

    @Test
    void anExceptionThatNoFallbackTakesGoesToTheCallerAndCountsAsNoFallback() {
        TimeoutException failure = new TimeoutException();

        assertThatThrownBy(() -> failing("picky", failure)).isSameAs(failure);
        assertThatThrownBy(((CompletableFuture<?>) failing("stage", failure))::join)
                .cause()
                .isSameAs(failure);
        assertThat(guard.statistics().fallbacks()).isZero();
        assertThat(failing("picky", new IOException())).isEqualTo("narrow");
        assertThat(guard.statistics().fallbacks()).isOne();
    }

    @Test
    @SuppressWarnings("FutureReturnValueIgnored") // The stage is the result of the call, and is joined.
    void aFailedResultThatNoFallbackTakesReachesTheCallerUnclosed() {
        Guard judging = guard.onResult(Response.class, response -> Verdict.FAILURE);
        Response response = new Response(500);

        assertThat(call(judging, "picky", () -> response)).isSameAs(response);
        assertThat(((CompletableFuture<?>) call(judging, "stage", () -> CompletableFuture.completedFuture(response)))
                        .join())
                .isSameAs(response);
        assertThat(response.closed).isFalse();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "parameters | a(long, IOException) would never be called, since its parameters are not those of a(int)",
                "error | b(OutOfMemoryError) would never be called, since an Error",
                "shadowed | c(Throwable) would never be called, since only exceptions go to a fallback",
                "result | d returns int, not java.lang.String"
            })
    void aFallbackThatCouldNeverBeCalledIsRefused(String method, String reason) {
        assertThatThrownBy(() -> describe(Mistakes.class, method))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("Mistakes." + method + ": its fallback " + reason);
    }

    @Test
    void anOuterTimeoutCancelsTheWorkAndTheFallbacksStage() {
        push(policy ->
                policy.timeout(TimeoutPolicy.builder().perAttempt(seconds(1)).build()));
        Guard inner = engine.guard("inner");
        CompletableFuture<Object> work = cancellable();
        CompletableFuture<Object> substitute = cancellable();
        CompletableFuture<Object> working =
                guard.callAsync(() -> listenedTo(GuardedMethod.callAsync(inner, () -> work, cause -> substitute)));
        CompletableFuture<Object> fallingBack = guard.callAsync(() -> listenedTo(GuardedMethod.callAsync(
                inner, () -> CompletableFuture.failedFuture(new IOException()), cause -> substitute)));

        time.advance(seconds(2));

        assertThat(working).isCompletedExceptionally();
        assertThat(fallingBack).isCompletedExceptionally();
        assertThat(work).isCancelled();
        assertThat(substitute).isCancelled();
        assertThat(guard.statistics().running()).isZero();
    }

    @Test
    void aCallerThatEndsTheFutureItselfGetsNoRetryAndNoFallback() {
        push(policy -> policy.retry(RetryPolicy.builder().build()));
        CompletableFuture<Object> work = new CompletableFuture<>();
        CompletableFuture<Object> call = GuardedMethod.callAsync(
                guard.idempotent(), () -> work, cause -> CompletableFuture.completedFuture("spare"));

        call.completeExceptionally(new TimeoutException());
        work.completeExceptionally(new IOException());
        time.advance(seconds(60));

        assertThat(guard.statistics().attempts()).isOne();
        assertThat(guard.statistics().fallbacks()).isZero();
    }

    /** As an interceptor between the two guards does. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private static CompletableFuture<Object> listenedTo(CompletableFuture<Object> future) {
        future.thenRun(() -> {});
        return future;
    }

    private Object failing(String method, Exception failure) {
        return call(guard, method, () -> {
            throw failure;
        });
    }

    private static Object call(Guard guard, String name, GuardedMethod.Invocation body) {
        GuardedMethod method = describe(Shop.class, name);
        return method.call(guard, body, method.fallback(new Shop(), new Object[] {7}));
    }

    private static GuardedMethod describe(Class<?> type, String name) {
        Method method = Stream.of(type.getDeclaredMethods())
                .filter(declared -> declared.getName().equals(name))
                .findFirst()
                .orElseThrow();
        return GuardedMethod.of(type, method, method.getAnnotation(Guarded.class));
    }
}
