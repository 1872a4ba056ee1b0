package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BulkheadFullException;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.Guard;
import dev.fusebox.Policy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.internal.endpoint.EndpointObserver;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.ContextPropagator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Calls from a thread that holds something, such as a transaction, that cannot follow them to another. */
class PinnedCallerTest extends EngineFixture implements ContextPropagator {
    private final Engine pinning = new Engine(
            "checkout",
            "checkout-1",
            time,
            EndpointObserver.NONE,
            List.of(this),
            List.of(),
            System.getLogger("dev.fusebox"));
    private final Guard insert = pinning.guard(ENDPOINT).idempotent().isolated();
    private boolean inTransaction = true;

    @Override
    public UnaryOperator<Runnable> capture() {
        return UnaryOperator.identity();
    }

    @Override
    public boolean pinsToThread() {
        return inTransaction;
    }

    @BeforeEach
    void retriesAndAQueue() {
        Policy policy = Policy.builder("all", "*")
                .retry(RetryPolicy.builder().build())
                .bulkhead(BulkheadPolicy.builder(1).maxWait(seconds(1)).build())
                .build();
        pinning.apply(List.of(new VersionedPolicy(policy, 1)), List.of());
    }

    @Test
    void anAdapterCanAsk() {
        assertThat(AdapterGuard.of(insert).callerIsPinned()).isTrue();

        inTransaction = false;
        assertThat(AdapterGuard.of(insert).callerIsPinned()).isFalse();
    }

    @Test
    void anIsolatedCallStaysOnItsThreadOnlyMeanwhile() {
        assertThat(insert.call(Thread::currentThread)).isSameAs(Thread.currentThread());

        inTransaction = false;
        assertThat(insert.call(Thread::currentThread)).isNotSameAs(Thread.currentThread());
    }

    @Test
    void anAsynchronousCallStartsOnItAndIsNotRetried() {
        List<Thread> attempts = new ArrayList<>();

        CompletableFuture<Object> call = insert.callAsync(() -> {
            attempts.add(Thread.currentThread());
            return CompletableFuture.failedFuture(new IOException());
        });

        assertThat(call).isCompletedExceptionally();
        assertThat(attempts).containsExactly(Thread.currentThread());
    }

    @Test
    void norIsItQueued() {
        insert.acquire();

        assertThat(insert.<Object>callAsync(CompletableFuture::new, Object::getClass))
                .isCompletedWithValue(BulkheadFullException.class);
    }
}
