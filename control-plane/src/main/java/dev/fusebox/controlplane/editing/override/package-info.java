/** Operators' temporary orders: overrides and resets. */
@NullMarked
package dev.fusebox.controlplane.editing.override;

import org.jspecify.annotations.NullMarked;
