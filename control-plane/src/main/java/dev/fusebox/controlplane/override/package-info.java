/** Operators' temporary orders: overrides and resets. */
@NullMarked
package dev.fusebox.controlplane.override;

import org.jspecify.annotations.NullMarked;
