package dev.fusebox.experiments.rig;

import java.io.IOException;
import java.util.Random;

/** What a dependency does to the requests that reach it during a span. */
public final class Fault {
    private static final long SEED = 1;

    private interface Effect {
        void apply(Stopwatch stopwatch) throws IOException, InterruptedException;
    }

    private final Span span;
    private final Effect effect;

    private Fault(Span span, Effect effect) {
        this.span = span;
        this.effect = effect;
    }

    /** Holds each of them until the span is over. */
    public static Fault hang(Span span) {
        return new Fault(span, stopwatch -> stopwatch.sleepUntil(span.to()));
    }

    /** Answers a random share of them with 503. */
    public static Fault refuse(Span span, int percent) {
        Random random = new Random(SEED);
        return new Fault(span, stopwatch -> {
            if (random.nextInt(100) < percent) {
                throw new IOException("This instance is gone");
            }
        });
    }

    void apply(Stopwatch stopwatch) throws IOException, InterruptedException {
        if (span.contains(stopwatch.seconds())) {
            effect.apply(stopwatch);
        }
    }
}
