/** What every feature needs to use Postgres: set-based SQL, the clock, and background work that survives an outage. */
@NullMarked
package dev.fusebox.controlplane.platform.store;

import org.jspecify.annotations.NullMarked;
