package dev.fusebox.experiments.adaptive;

import com.netflix.concurrency.limits.Limit;
import com.netflix.concurrency.limits.limit.AIMDLimit;
import com.netflix.concurrency.limits.limit.FixedLimit;
import com.netflix.concurrency.limits.limit.Gradient2Limit;
import com.netflix.concurrency.limits.limit.VegasLimit;
import com.netflix.concurrency.limits.limit.WindowedLimit;
import com.netflix.concurrency.limits.limiter.SimpleLimiter;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.Policy;
import dev.fusebox.Registration;
import dev.fusebox.TimeoutPolicy;
import dev.fusebox.spi.TimeSource;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The real agent, and Netflix's real limits. All get the same bounds, and otherwise keep their defaults. */
@SuppressWarnings("FutureReturnValueIgnored") // The simulation watches the request itself.
final class Limiters {
    static final Limiter.Kind FUSEBOX = new Limiter.Kind("Fusebox", Limiters::fusebox);

    private Limiters() {}

    /** For each rival, the ways to run it: Netflix's limits judge each call, or windows of calls. */
    static Map<String, List<Limiter.Kind>> rivals() {
        Map<String, List<Limiter.Kind>> rivals = new LinkedHashMap<>();
        rivals.put(
                "Gradient2",
                plainAndWindowed(() -> Gradient2Limit.newBuilder()
                        .minLimit(Scene.MIN_LIMIT)
                        .maxConcurrency(Scene.MAX_LIMIT)
                        .build()));
        rivals.put(
                "Vegas",
                plainAndWindowed(() ->
                        VegasLimit.newBuilder().maxConcurrency(Scene.MAX_LIMIT).build()));
        rivals.put(
                "AIMD",
                plainAndWindowed(() -> AIMDLimit.newBuilder()
                        .minLimit(Scene.MIN_LIMIT)
                        .maxLimit(Scene.MAX_LIMIT)
                        .build()));
        rivals.put(
                "Best fixed",
                IntStream.of(1, 6, 8, 15, 20, 30, 40, 100, 200)
                        .mapToObj(Limiters::fixed)
                        .toList());
        return rivals;
    }

    static Policy policy(Duration timeout, BulkheadPolicy bulkhead) {
        return Policy.builder("dependency", "*")
                .timeout(TimeoutPolicy.builder().perAttempt(timeout).build())
                .bulkhead(bulkhead)
                .build();
    }

    static BulkheadPolicy adaptive() {
        return BulkheadPolicy.builder(Scene.MAX_LIMIT).adaptive(true).build();
    }

    static Limiter.Kind fixed(int limit) {
        return netflix(String.valueOf(limit), () -> FixedLimit.of(limit));
    }

    private static Limiter fusebox(TimeSource time, Duration timeout) {
        Guard guard = Fusebox.builder("caller")
                .timeSource(time)
                .policySource(controls -> controls.setPolicies(List.of(policy(timeout, adaptive()))))
                .build()
                .guard("dependency/call");
        return new Limiter() {
            @Override
            public void call(Supplier<CompletableFuture<Boolean>> request) {
                guard.callAsync(request);
            }

            @Override
            public int limit() {
                return guard.statistics().bulkheadLimit().orElseThrow();
            }
        };
    }

    private static List<Limiter.Kind> plainAndWindowed(Supplier<Limit> limit) {
        return List.of(
                netflix("", limit),
                netflix("windowed", () -> WindowedLimit.newBuilder().build(limit.get())));
    }

    private static Limiter.Kind netflix(String name, Supplier<Limit> limit) {
        return new Limiter.Kind(name, (time, timeout) -> {
            SimpleLimiter<Boolean> limiter = SimpleLimiter.newBuilder()
                    .limit(limit.get())
                    .nanoClock(time::nanos)
                    .build();
            return new Limiter() {
                @Override
                public void call(Supplier<CompletableFuture<Boolean>> request) {
                    limiter.acquire(true).ifPresent(listener -> {
                        CompletableFuture<Boolean> answer = request.get();
                        Registration timer = time.schedule(timeout.toNanos(), () -> answer.cancel(true));
                        answer.thenAccept(good -> {
                            timer.close();
                            if (good) {
                                listener.onSuccess();
                            } else {
                                listener.onDropped();
                            }
                        });
                    });
                }

                @Override
                public int limit() {
                    return limiter.getLimit();
                }
            };
        });
    }
}
