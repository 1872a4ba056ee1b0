/** Questions a change to the policies that would fail or reject many calls that now succeed. */
@NullMarked
package dev.fusebox.controlplane.tuning.risk;

import org.jspecify.annotations.NullMarked;
