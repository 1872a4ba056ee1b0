package dev.fusebox.controlplane.reporting.fleet;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fusebox.controlplane.platform.store.TokenBucket;
import dev.fusebox.controlplane.reporting.history.NewEvent;
import dev.fusebox.protocol.Wire;
import java.time.Duration;
import java.util.UUID;
import java.util.function.LongSupplier;

/**
 * How many transitions one instance may add to the timeline. Half of its burst is a reserve, and the noisier an endpoint has
 * been, the less of that it may use. A transition that is over the allowance is stored all the same, as its endpoint's latest,
 * and the next one that is over takes its place. So the timeline always ends with the truth, and grows no faster.
 */
final class TransitionQuota {
    private static final int BURST = 4000;
    private static final int RESERVE = 4000;
    private static final int PER_SECOND = 5;

    /** Each transition adds one to its endpoint's noise. With this much, it may use none of the reserve. */
    private static final double LOUDEST = 20;
    /** A breaker that fails its trials every 30 s stays quiet. */
    private static final double FADES_PER_SECOND = 0.1;

    private record Breaker(UUID startId, String endpoint) {}

    /** The number is that of the breaker's latest transition if that was over the allowance, and otherwise 0. */
    private record Noise(double level, long nanos, long replaceable) {}

    /** Of the breakers of all instances that are running out. One that is forgotten counts as quiet. */
    static final class Noises {
        private final Cache<Breaker, Noise> byBreaker = Caffeine.newBuilder()
                .expireAfterWrite(Duration.ofMinutes(10))
                .maximumSize(50_000)
                .build();
    }

    private final Cache<Breaker, Noise> noises;
    private final LongSupplier nanos;
    private final TokenBucket bucket;

    TransitionQuota(Noises noises, LongSupplier nanos) {
        this.noises = noises.byBreaker;
        this.nanos = nanos;
        this.bucket = new TokenBucket(BURST + RESERVE, PER_SECOND, nanos);
    }

    synchronized PendingWrite.Transition admit(UUID startId, String endpoint, long number, NewEvent event) {
        Breaker breaker = new Breaker(startId, endpoint);
        if (bucket.take(1, RESERVE + BURST / 2.0)) {
            noises.invalidate(breaker);
            return new PendingWrite.Transition(number, event, 0);
        }
        long now = nanos.getAsLong();
        Noise before = noises.asMap().getOrDefault(breaker, new Noise(0, now, 0));
        double noise = Math.max(0, before.level() - (now - before.nanos()) / 1e9 * FADES_PER_SECOND);
        // The most is a little over the loudest, so that steady flapping never fades below it.
        double louder = Math.min(LOUDEST + 1, noise + 1);
        if (bucket.take(1, RESERVE * Math.min(1, noise / LOUDEST))) {
            noises.put(breaker, new Noise(louder, now, 0));
            return new PendingWrite.Transition(number, event, 0);
        }
        // One that is sent again has a lower number than the last that was seen.
        long replaces = before.replaceable() < number ? before.replaceable() : 0;
        if (replaces == 0 && !bucket.take(1, -Wire.MAX_ENDPOINTS)) {
            // More endpoints are over the allowance than an agent can have, so their names never repeat.
            return new PendingWrite.Transition(number, null, 0);
        }
        noises.put(breaker, new Noise(louder, now, number));
        return new PendingWrite.Transition(number, event, replaces);
    }
}
