package dev.fusebox.experiments.adaptive;

import dev.fusebox.spi.TimeSource;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** What stands between one caller and the dependency. It also ends a call at the scene's timeout. */
interface Limiter {
    /** Makes a limiter for each caller. */
    record Kind(String name, BiFunction<TimeSource, Duration, Limiter> make) {}

    /** Sends the request, unless it rejects the call. */
    void call(Supplier<CompletableFuture<Boolean>> request);

    int limit();
}
