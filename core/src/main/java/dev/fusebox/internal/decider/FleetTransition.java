package dev.fusebox.internal.decider;

import dev.fusebox.CircuitState;
import dev.fusebox.internal.breaker.Evidence;
import dev.fusebox.internal.lease.PoolRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A circuit has changed state for the whole fleet.
 *
 * @param cause failure-rate, slow-rate, trials-passed, trials-failed or instances-closed
 * @param instances those behind it: the failing ones, or those that made the trials
 * @param callers how many instances had made calls
 * @param openFor 0 unless it has opened
 */
public record FleetTransition(
        String service,
        String endpoint,
        CircuitState from,
        CircuitState to,
        String cause,
        PoolRules rules,
        @Nullable Evidence evidence,
        List<Instance> instances,
        int callers,
        long openFor) {}
