/** What a draft's breaker would have done with a circuit's recorded traffic. */
@NullMarked
package dev.fusebox.controlplane.tuning.replay;

import org.jspecify.annotations.NullMarked;
