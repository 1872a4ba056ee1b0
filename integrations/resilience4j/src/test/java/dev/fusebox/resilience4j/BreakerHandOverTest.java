package dev.fusebox.resilience4j;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.Registration;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreaker.State;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A thread of the service's comes in just as another is about to move the stock breaker. */
class BreakerHandOverTest extends JoinedFixture {
    private final Map<String, Runnable> beforeStockMethod = new ConcurrentHashMap<>();
    private final CircuitBreaker stock = CircuitBreaker.of(
            NAME,
            CircuitBreakerConfig.custom()
                    .slidingWindowSize(10)
                    .permittedNumberOfCallsInHalfOpenState(1)
                    .waitDurationInOpenState(Duration.ofHours(1))
                    .build());
    private final Circuit circuit = new Circuit(NAME, fusebox);
    private final FuseboxCircuitBreaker breaker = new FuseboxCircuitBreaker(
            (CircuitBreaker) Proxy.newProxyInstance(
                    getClass().getClassLoader(),
                    new Class<?>[] {CircuitBreaker.class},
                    (proxy, method, arguments) -> invokeStock(method, arguments)),
            circuit);

    @BeforeEach
    void join() {
        circuit.add(breaker);
    }

    @Test
    void aCallJustAfterAForceCloseIsRejectedIfTheBreakerIsOpen() throws Exception {
        Registration override = controls.forceClose(NAME);
        failCalls(10);
        Future<Boolean> permitted = justBefore("transitionToOpenStateFor", breaker::tryAcquirePermission);

        override.close();

        assertThat(permitted.get(10, SECONDS)).isFalse();
    }

    @Test
    void aCallJustAfterAResetIsPermitted() throws Exception {
        failCalls(10);
        Future<Boolean> permitted = justBefore("reset", breaker::tryAcquirePermission);

        controls.reset(NAME);

        assertThat(permitted.get(10, SECONDS)).isTrue();
    }

    @Test
    void aFailureJustAfterAResetIsTheFirstOfTheNewWindow() throws Exception {
        failCalls(9);
        Future<Integer> failures = justBefore("reset", () -> {
            failCalls(1);
            return breaker.getMetrics().getNumberOfFailedCalls();
        });

        controls.reset(NAME);

        assertThat(failures.get(10, SECONDS)).isEqualTo(1);
    }

    @Test
    void aCallJustAfterAWithdrawalIsATrialOfTheNewRound() throws Exception {
        breaker.transitionToOpenState();
        breaker.transitionToHalfOpenState();
        breaker.acquirePermission();
        push(policy -> policy.breaker(BreakerPolicy.builder().probes(5).build()));
        assertThat(breaker.getState()).isEqualTo(State.HALF_OPEN);
        Future<Boolean> permitted = justBefore("transitionToHalfOpenState", breaker::tryAcquirePermission);

        withdraw();

        assertThat(permitted.get(10, SECONDS)).isTrue();
    }

    @Test
    void aStateSetByHandIsNotUndoneByAMoveThatHadBegun() throws Exception {
        push(policy -> policy.breaker(BreakerPolicy.builder().build()));
        controls.forceOpen(NAME).close();
        assertThat(breaker.getState()).isEqualTo(State.HALF_OPEN);
        Future<Void> disabled = justBefore("transitionToOpenStateFor", () -> {
            breaker.transitionToDisabledState();
            return null;
        });

        failCalls(1);

        disabled.get(10, SECONDS);
        assertThat(breaker.getState()).isEqualTo(State.DISABLED);
    }

    @Test
    void aCallDoesNotWaitForTheListenersOfTheMove() throws Exception {
        Registration override = controls.forceClose(NAME);
        failCalls(10);
        FutureTask<Boolean> call = new FutureTask<>(breaker::tryAcquirePermission);
        CompletableFuture<Boolean> endedDuringListener = new CompletableFuture<>();
        breaker.getEventPublisher().onStateTransition(event -> {
            if (event.getStateTransition().getToState() == State.OPEN) {
                runUntilItWaits(call);
                endedDuringListener.complete(call.isDone());
            }
        });

        override.close();

        assertThat(endedDuringListener.get(10, SECONDS)).isTrue();
        assertThat(call.get()).isFalse();
    }

    private <T> Future<T> justBefore(String stockMethod, Callable<T> action) {
        FutureTask<T> task = new FutureTask<>(action);
        beforeStockMethod.put(stockMethod, () -> runUntilItWaits(task));
        return task;
    }

    private static void runUntilItWaits(Runnable task) {
        Thread thread = new Thread(task);
        thread.start();
        while (thread.isAlive() && !waitsForTheMove(thread)) {
            Thread.onSpinWait();
        }
    }

    /** On a call's way, only that lock is waited for with a timeout. */
    private static boolean waitsForTheMove(Thread thread) {
        return thread.getState() == Thread.State.TIMED_WAITING && LockSupport.getBlocker(thread) != null;
    }

    private Object invokeStock(Method method, Object[] arguments) throws ReflectiveOperationException {
        Runnable first = beforeStockMethod.remove(method.getName());
        if (first != null) {
            first.run();
        }
        return method.invoke(stock, arguments);
    }

    private void failCalls(int times) {
        for (int call = 0; call < times; call++) {
            breaker.acquirePermission();
            breaker.onError(1, SECONDS, new IOException("down"));
        }
    }
}
