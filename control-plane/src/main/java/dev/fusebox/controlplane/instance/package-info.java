/** Which instances there are, and whether each runs what was saved. */
@NullMarked
package dev.fusebox.controlplane.instance;

import org.jspecify.annotations.NullMarked;
