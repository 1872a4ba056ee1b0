/** Tells open dashboards that something has changed. */
@NullMarked
package dev.fusebox.controlplane.platform.live;

import org.jspecify.annotations.NullMarked;
