package dev.fusebox.micrometer;

import dev.fusebox.CircuitState;
import dev.fusebox.Guard;
import dev.fusebox.Policy;
import dev.fusebox.Statistics;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The meters of one endpoint. Micrometer holds what they read only weakly, so this must be kept. */
final class EndpointMeters {
    /** Not "endpoint": the Prometheus Operator sets a label of that name on all that it scrapes. */
    private static final String TAG = "circuit";

    /** Powers of four, from a millisecond to 17 s. The agent's buckets end exactly there. */
    private static final List<Duration> BOUNDS = IntStream.rangeClosed(10, 17)
            .mapToObj(power -> Duration.ofNanos(1L << (2 * power)))
            .toList();

    private final List<Runnable> removals = new ArrayList<>();
    private final Guard guard;
    private final Tags endpoint;
    private final Readings readings;
    private volatile Statistics reading;

    EndpointMeters(Guard guard, Readings readings, Statistics first) {
        this.guard = guard;
        this.endpoint = Tags.of(TAG, guard.endpoint());
        this.readings = readings;
        this.reading = first;
    }

    void register(MeterRegistry registry) {
        for (CircuitState state : CircuitState.values()) {
            gauge(
                    registry,
                    "fusebox.circuit.state",
                    endpoint.and("state", word(state)),
                    now -> now.state() == state ? 1 : 0);
        }
        calls(registry, "success", Statistics::successes);
        calls(registry, "failure", Statistics::failures);
        calls(registry, "ignored", Statistics::ignored);
        for (Statistics.Rejection cause : Statistics.Rejection.values()) {
            calls(registry, "rejected-" + word(cause), now -> now.rejections(cause));
        }
        counter(registry, "fusebox.retries", endpoint, Statistics::retries);
        counter(registry, "fusebox.hedges", endpoint, Statistics::hedges);
        counter(registry, "fusebox.hedge.wins", endpoint, Statistics::hedgeWins);
        counter(registry, "fusebox.drill.attempts", endpoint, Statistics::drillAttempts);
        counter(registry, "fusebox.drill.lost.calls", endpoint, Statistics::callsLostToDrills);
        counter(registry, "fusebox.timeouts", endpoint, Statistics::timeouts);
        counter(registry, "fusebox.fallbacks", endpoint, Statistics::fallbacks);
        counter(registry, "fusebox.ratelimit.exceeded", endpoint, Statistics::attemptsOverRateLimit);
        timer(registry, "success", Statistics::successLatency);
        timer(registry, "failure", Statistics::failureLatency);
        for (Duration bound : BOUNDS) {
            counter(
                    registry,
                    "fusebox.attempts.within",
                    endpoint.and("le", String.valueOf(bound.toNanos() / 1e9)),
                    now -> within(now, bound));
        }
        counter(registry, "fusebox.attempts.within", endpoint.and("le", "+Inf"), now -> within(now, Policy.UNLIMITED));
        gauge(registry, "fusebox.bulkhead.running", endpoint, Statistics::running);
        gauge(registry, "fusebox.bulkhead.queued", endpoint, Statistics::queued);
        gauge(
                registry,
                "fusebox.bulkhead.limit",
                endpoint,
                now -> now.bulkheadLimit().isPresent() ? now.bulkheadLimit().getAsInt() : Double.NaN);
    }

    void remove() {
        removals.forEach(Runnable::run);
    }

    private void calls(MeterRegistry registry, String outcome, ToDoubleFunction<Statistics> count) {
        counter(registry, "fusebox.calls", endpoint.and("outcome", outcome), count);
    }

    private void counter(MeterRegistry registry, String name, Tags tags, ToDoubleFunction<Statistics> count) {
        keep(
                registry,
                FunctionCounter.builder(name, this, self -> count.applyAsDouble(self.read()))
                        .tags(tags)
                        .register(registry));
    }

    private void gauge(MeterRegistry registry, String name, Tags tags, ToDoubleFunction<Statistics> value) {
        keep(
                registry,
                Gauge.builder(name, this, self -> value.applyAsDouble(self.read()))
                        .tags(tags)
                        .register(registry));
    }

    private void timer(MeterRegistry registry, String outcome, Function<Statistics, Statistics.Latency> latency) {
        keep(
                registry,
                FunctionTimer.builder(
                                "fusebox.attempts",
                                this,
                                self -> latency.apply(self.read()).count(),
                                self -> seconds(latency.apply(self.read()).total()),
                                TimeUnit.SECONDS)
                        .tags(endpoint.and("outcome", outcome))
                        .register(registry));
    }

    private void keep(MeterRegistry registry, Meter meter) {
        removals.add(() -> registry.remove(meter));
    }

    /** An evicted endpoint keeps its last values until its meters are removed. */
    private Statistics read() {
        Statistics now = readings.recent().getOrDefault(guard.endpoint(), reading);
        reading = now;
        return now;
    }

    private static double within(Statistics statistics, Duration bound) {
        return Stream.of(statistics.successLatency(), statistics.failureLatency())
                .flatMap(latency -> latency.buckets().headMap(bound.plusNanos(1)).values().stream())
                .mapToDouble(Long::doubleValue)
                .sum();
    }

    private static double seconds(Duration time) {
        return time.getSeconds() + time.getNano() / 1e9;
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
