package dev.fusebox.proof;

import dev.fusebox.internal.policy.OverrideAction;
import java.time.Duration;

/** A force-open or force-close, on the exact endpoint or on its prefix. A ttl may be unlimited. */
record Force(OverrideAction action, double percent, boolean exact, Duration ttl) {
    double rejectedPercent() {
        return action == OverrideAction.FORCE_OPEN ? percent : 0;
    }
}
