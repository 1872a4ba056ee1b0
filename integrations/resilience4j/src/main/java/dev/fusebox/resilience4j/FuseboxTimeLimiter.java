package dev.fusebox.resilience4j;

import dev.fusebox.Policy;
import dev.fusebox.TimeoutPolicy;
import io.github.resilience4j.core.EventPublisher;
import io.github.resilience4j.timelimiter.TimeLimiter;
import io.github.resilience4j.timelimiter.TimeLimiterConfig;
import io.github.resilience4j.timelimiter.internal.TimeLimiterImpl;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Stands in for a time limiter. Reactor's operator and Spring Cloud read its configuration, so that gives the pushed limit. */
final class FuseboxTimeLimiter implements TimeLimiter, StandIn {
    private static final Kind KIND = Kind.TIME_LIMITER;
    private static final Duration NO_LIMIT = Duration.ofDays(365);

    private final TimeLimiter stock;
    private final Circuit circuit;

    /** Resilience4j's own code, with the pushed limit and the stock one's listeners. */
    private final TimeLimiter pushed;

    FuseboxTimeLimiter(TimeLimiter stock, Circuit circuit) {
        this.stock = stock;
        this.circuit = circuit;
        this.pushed = new TimeLimiterImpl(stock.getName(), stock.getTimeLimiterConfig()) {
            @Override
            public TimeLimiterConfig getTimeLimiterConfig() {
                return FuseboxTimeLimiter.this.getTimeLimiterConfig();
            }

            @Override
            public void onSuccess() {
                stock.onSuccess();
            }

            @Override
            public void onError(Throwable thrown) {
                stock.onError(thrown);
            }
        };
    }

    @Override
    public <T, F extends Future<T>> Callable<T> decorateFutureSupplier(Supplier<F> supplier) {
        return () -> {
            if (circuit.counter.isForcedOpenAt(KIND)) {
                throw circuit.counter.forcedOpen();
            }
            long started = System.nanoTime();
            try {
                T result = inForce()
                        .<T, Future<T>>decorateFutureSupplier(() -> circuit.drills.atTimeLimiter(this::limit, supplier))
                        .call();
                circuit.counter.succeeded(KIND, System.nanoTime() - started);
                return result;
            } catch (Exception e) {
                circuit.counter.failed(KIND, e, System.nanoTime() - started);
                throw e;
            }
        };
    }

    @Override
    public <T, F extends CompletionStage<T>> Supplier<CompletionStage<T>> decorateCompletionStage(
            ScheduledExecutorService scheduler, Supplier<F> supplier) {
        return () -> {
            if (circuit.counter.isForcedOpenAt(KIND)) {
                return CompletableFuture.failedFuture(circuit.counter.forcedOpen());
            }
            long started = System.nanoTime();
            return inForce()
                    .<T, CompletionStage<T>>decorateCompletionStage(
                            scheduler, () -> circuit.drills.atTimeLimiter(this::limit, scheduler, supplier))
                    .get()
                    .whenComplete((result, thrown) -> {
                        if (thrown == null) {
                            circuit.counter.succeeded(KIND, System.nanoTime() - started);
                        } else {
                            circuit.counter.failed(KIND, thrown, System.nanoTime() - started);
                        }
                    });
        };
    }

    /** It times one attempt or the whole call, depending on where the service has put it, so the shorter of the two applies. */
    @Override
    public TimeLimiterConfig getTimeLimiterConfig() {
        TimeLimiterConfig own = stock.getTimeLimiterConfig();
        return circuit.pushed()
                .timeout()
                .map(section -> Stream.concat(section.perAttempt().stream(), section.total().stream())
                        .min(Comparator.naturalOrder())
                        .orElse(NO_LIMIT))
                .map(limit -> TimeLimiterConfig.from(own).timeoutDuration(limit).build())
                .orElse(own);
    }

    /** From an operator, which does not say how long the call took. */
    @Override
    public void onSuccess() {
        circuit.counter.enter(KIND);
        circuit.counter.ignored(KIND, null);
        stock.onSuccess();
    }

    @Override
    public void onError(Throwable thrown) {
        circuit.counter.enter(KIND);
        circuit.counter.failed(KIND, thrown, 0);
        stock.onError(thrown);
    }

    @Override
    public String getName() {
        return stock.getName();
    }

    @Override
    public Map<String, String> getTags() {
        return stock.getTags();
    }

    @Override
    public EventPublisher getEventPublisher() {
        return stock.getEventPublisher();
    }

    @Override
    public Circuit circuit() {
        return circuit;
    }

    @Override
    public Kind kind() {
        return Kind.TIME_LIMITER;
    }

    @Override
    public void describe(Policy.Builder policy) {
        Duration limit =
                Waits.within(Duration.ofMillis(1), stock.getTimeLimiterConfig().getTimeoutDuration());
        policy.timeout(TimeoutPolicy.builder().perAttempt(limit).build());
    }

    private Duration limit() {
        return getTimeLimiterConfig().getTimeoutDuration();
    }

    private TimeLimiter inForce() {
        return circuit.pushed().timeout().isPresent() ? pushed : stock;
    }
}
