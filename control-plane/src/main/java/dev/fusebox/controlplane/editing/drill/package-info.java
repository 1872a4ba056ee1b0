/** Drills, during and after: what each one hit, and whether fallbacks served those calls. A drill is started as an override. */
@NullMarked
package dev.fusebox.controlplane.editing.drill;

import org.jspecify.annotations.NullMarked;
