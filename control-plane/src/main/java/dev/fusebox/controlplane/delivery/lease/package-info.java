/** Limits and breakers with {@code scope: fleet}: one replica decides, and the others pass messages to and from it through Postgres. */
@NullMarked
package dev.fusebox.controlplane.delivery.lease;

import org.jspecify.annotations.NullMarked;
