package dev.fusebox.quarkus.deployment;

import dev.fusebox.spi.GuardedMethod;
import jakarta.annotation.Priority;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InterceptorBinding;
import jakarta.interceptor.InvocationContext;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Runs a method on another thread, inside the guard, as MicroProfile's {@code @Asynchronous} does. */
@InterceptorBinding
@Retention(RetentionPolicy.RUNTIME)
public @interface OnAnotherThread {
    @Interceptor
    @OnAnotherThread
    @Priority(Interceptor.Priority.PLATFORM_AFTER + 10)
    class Mover {
        @AroundInvoke
        Object move(InvocationContext invocation) {
            CompletableFuture<Object> returned = CompletableFuture.supplyAsync(
                    () -> GuardedMethod.unchecked(invocation::proceed), task -> new Thread(task).start());
            return invocation.getMethod().getReturnType() == CompletionStage.class
                    ? returned.thenCompose(stage -> (CompletionStage<?>) stage)
                    : returned.join();
        }
    }
}
