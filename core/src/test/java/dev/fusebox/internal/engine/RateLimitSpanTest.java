package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.Guard;
import dev.fusebox.RateLimitPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No span of {@code per} holds more than {@code calls} attempts, and the limit gives nearly all that it may. */
class RateLimitSpanTest extends RateLimitFixture {
    private static final long SPAN = seconds(1).toNanos();
    private static final int THREADS = 4;

    private final List<Long> starts = new ArrayList<>();

    static IntStream seeds() {
        return IntStream.range(0, 60);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void underRandomCallsWaitsCancellationsAndEdits(int seed) {
        Random random = new Random(seed * 7919L);
        int calls = List.of(1, 3, 20, 400, 2000).get(seed % 5);
        List<Guard> guards = List.of(guard, engine.guard("payments/refund"));
        boolean shared = seed % 2 == 0;
        List<CompletableFuture<String>> made = new ArrayList<>();
        for (int step = 0; step < 100; step++) {
            if (step % 20 == 0) {
                edit(random, calls, shared || random.nextBoolean());
            }
            for (int call = random.nextInt(calls / 2 + 3); call > 0; call--) {
                Guard chosen = guards.get(shared ? random.nextInt(2) : 0);
                made.add(chosen.callAsync(() -> work(random)));
                if (random.nextInt(20) == 0) {
                    made.get(made.size() - 1 - random.nextInt(Math.min(5, made.size())))
                            .cancel(true);
                }
            }
            time.advance(Duration.ofNanos(random.nextLong(random.nextBoolean() ? SPAN / 200 : SPAN / 2)));
        }
        time.advance(seconds(10));

        assertThat(starts).hasSizeGreaterThan(calls);
        assertThat(IntStream.range(calls, starts.size())
                        .filter(last -> starts.get(last) - starts.get(last - calls) < SPAN))
                .isEmpty();
        assertThat(made).allMatch(CompletableFuture::isDone);
        assertThat(time.pendingTimers()).isZero();
        limit(RateLimitPolicy.builder(calls));
        assertThat(admitted(calls + 1)).isEqualTo(calls);
    }

    @Test
    void underConstantDemandNearlyEveryTurnIsGiven() {
        limit(RateLimitPolicy.builder(2000));
        int given = 0;
        for (int millisecond = 0; millisecond < 10_000; millisecond++) {
            given += admitted(3);
            time.advance(millis(1));
        }

        assertThat(given).isBetween(19_800, 20_000);
    }

    @ParameterizedTest
    @ValueSource(ints = {5000, 10_000})
    void aBusyLimitThatFallsIdleHasItsWholeBurstAgain(int burst) {
        limit(RateLimitPolicy.builder(10_000).burst(burst));
        succeed(500);

        time.advance(seconds(60));

        assertThat(admitted(burst + 1)).isEqualTo(burst);
    }

    @Test
    void threadsThatRaceGetExactlyTheLimit() {
        limit(RateLimitPolicy.builder(20_000));
        for (int span = 0; span < 10; span++) {
            List<CompletableFuture<Integer>> threads = Stream.generate(
                            () -> CompletableFuture.supplyAsync(() -> admitted(6000), time::isolate))
                    .limit(THREADS)
                    .toList();

            assertThat(threads.stream().mapToInt(CompletableFuture::join).sum()).isEqualTo(20_000);
            time.advance(seconds(1));
        }
    }

    /** An attempt is surely within a span only if the clock was there both before the call and in it. */
    @Test
    void threadsThatRaceWithTheClockNeverCrowdASpan() {
        limit(RateLimitPolicy.builder(5000));
        List<CompletableFuture<List<Started>>> threads = Stream.generate(
                        () -> CompletableFuture.supplyAsync(this::callAndMoveTheClock, time::isolate))
                .limit(THREADS)
                .toList();
        List<Started> all =
                threads.stream().flatMap(thread -> thread.join().stream()).toList();

        assertThat(all).hasSizeGreaterThan(20_000);
        for (long from : all.stream().mapToLong(Started::earliest).distinct().toArray()) {
            assertThat(all.stream()
                            .filter(one -> one.earliest() >= from && one.latest() < from + SPAN)
                            .count())
                    .isLessThanOrEqualTo(5000);
        }
    }

    private record Started(long earliest, long latest) {}

    private List<Started> callAndMoveTheClock() {
        List<Started> started = new ArrayList<>();
        for (int call = 1; call <= 20_000; call++) {
            long before = time.nanos();
            guard.call(() -> started.add(new Started(before, time.nanos())), rejection -> false);
            if (call % 200 == 0) {
                synchronized (starts) {
                    time.advance(millis(20));
                }
            }
        }
        return started;
    }

    private void edit(Random random, int calls, boolean shared) {
        RateLimitPolicy limit = RateLimitPolicy.builder(calls)
                .burst(random.nextBoolean() ? calls : 1 + random.nextInt(calls))
                .maxWait(millis(random.nextBoolean() ? 0 : random.nextInt(2000)))
                .shared(shared)
                .build();
        BulkheadPolicy bulkhead = BulkheadPolicy.builder(1 + random.nextInt(calls))
                .maxWait(millis(random.nextBoolean() ? 0 : random.nextInt(2000)))
                .build();
        push(policy -> policy.rateLimit(limit).bulkhead(bulkhead));
    }

    private CompletableFuture<String> work(Random random) {
        starts.add(time.nanos());
        CompletableFuture<String> result = new CompletableFuture<>();
        time.schedule(random.nextLong(SPAN / 2), () -> result.complete("done"));
        return result;
    }
}
