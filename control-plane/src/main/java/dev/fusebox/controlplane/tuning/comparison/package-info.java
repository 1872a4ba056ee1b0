/** How a shadow or a canary is doing beside the live version, and aborting a canary that does harm. */
@NullMarked
package dev.fusebox.controlplane.tuning.comparison;

import org.jspecify.annotations.NullMarked;
