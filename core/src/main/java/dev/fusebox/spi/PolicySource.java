package dev.fusebox.spi;

import dev.fusebox.Policy;
import dev.fusebox.Registration;
import java.time.Duration;
import java.util.List;

/** Stands in for the control plane, as in a test. */
@FunctionalInterface
public interface PolicySource {
    /** Is called once, while the agent is being built. The controls may be kept. */
    void start(Controls controls);

    /**
     * What a control plane can order. Thread-safe, and each order is in force when its method returns. An endpoint is exact,
     * or a prefix ending in {@code *}. Fusebox may add methods.
     */
    interface Controls {
        /**
         * Replaces all the policies of this source. They resolve as pushed ones do, and state is kept.
         *
         * @throws IllegalArgumentException if two have the same name, or the same endpoint and service
         */
        void setPolicies(List<Policy> policies);

        Registration forceOpen(String endpoint);

        Registration forceClose(String endpoint);

        Registration noRetries(String endpoint);

        /** Starts a drill that fails this percentage of the attempts. */
        Registration injectFailure(String endpoint, double percent);

        /** Starts a drill that delays this percentage of the attempts. */
        Registration injectDelay(String endpoint, Duration delay, double percent);

        void reset(String endpoint);
    }
}
