/** Tells open dashboards that something has changed. */
@NullMarked
package dev.fusebox.controlplane.live;

import org.jspecify.annotations.NullMarked;
