/** Drafts that are tried on the fleet before they are saved: shadows and canaries. */
@NullMarked
package dev.fusebox.controlplane.tuning.candidate;

import org.jspecify.annotations.NullMarked;
