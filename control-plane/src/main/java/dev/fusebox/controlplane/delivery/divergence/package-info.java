/** Agents that hold a revision which this database never issued, and the way back for them. */
@NullMarked
package dev.fusebox.controlplane.delivery.divergence;

import org.jspecify.annotations.NullMarked;
