package dev.fusebox.quarkus.internal;

import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.interceptor.InvocationContext;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Ties a REST client's method to the request that it sends, which for a Uni or a Multi is at subscription. */
@SuppressWarnings("FutureReturnValueIgnored") // The callback passes every outcome on.
final class ClientReturns {
    private ClientReturns() {}

    static @Nullable Object observe(InvocationContext invocation, ClientExchange exchange) {
        Object returned = exchange.send(invocation::proceed);
        if (returned instanceof Uni<?> uni) {
            return observe(uni, () -> exchange);
        }
        if (returned instanceof Multi<?> multi) {
            Flow.Publisher<Object> sending = subscriber -> exchange.send(() -> {
                multi.subscribe(subscriber);
                return null;
            });
            return Multi.createFrom()
                    .publisher(sending)
                    .onFailure()
                    .invoke(exchange::failed)
                    .onTermination()
                    .invoke(exchange::ended)
                    .onCancellation()
                    .invoke(exchange::abortUnlessAnswered);
        }
        if (returned instanceof CompletionStage<?> stage) {
            return follow(stage, exchange);
        }
        exchange.ended();
        return returned;
    }

    /** Each subscription sends a request of its own. */
    static Uni<?> observe(Uni<?> uni, Supplier<ClientExchange> exchanges) {
        return Uni.createFrom().context(context -> {
            ClientExchange exchange = exchanges.get();
            Object stage = exchange.send(() -> uni.subscribeAsCompletionStage(context));
            return Uni.createFrom()
                    .completionStage(follow((CompletionStage<?>) Objects.requireNonNull(stage), exchange));
        });
    }

    /** The client's own stage cannot be cancelled, and its Uni keeps a connection if it is cancelled while waiting for one. */
    private static CompletableFuture<@Nullable Object> follow(CompletionStage<?> stage, ClientExchange exchange) {
        ForwardingFuture result = new ForwardingFuture().onCancel(exchange::abort);
        stage.whenComplete((value, thrown) -> {
            if (thrown == null) {
                exchange.ended();
            } else {
                exchange.failed(ForwardingFuture.unwrap(thrown));
            }
            result.settle(value, thrown);
        });
        return result;
    }
}
