package dev.fusebox.proof;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.Verdict;
import java.time.Duration;

/** One endpoint as its callers see it. The engine, the model and Resilience4j each stand behind this. */
interface Circuit {
    /** The index of the permit that was taken last. */
    int NEWEST = -1;

    /** Takes a permit and keeps it. Returns false if rejected. */
    boolean acquire();

    /** Settles one of the kept permits, if there are any. The index wraps around. */
    void complete(int index, Verdict verdict);

    /** Makes a call that takes no time and throws the exception, or returns if that is null. False if rejected. */
    boolean call(Exception thrown);

    void advance(Duration duration);

    void reset();

    CircuitState state();

    /** A circuit that can also be changed while it runs. */
    interface Operated extends Circuit {
        /** Pushes the next version of the policy. A disabled section removes the breaker. */
        void edit(BreakerPolicy policy);

        void start(Force force);

        /** Releases one of the overrides that are still in force, if there are any. The index wraps around. */
        void release(int index);

        /** Fixes what every random draw gives from now on, so that it does not matter how many are made. */
        void roll(double value);
    }
}
