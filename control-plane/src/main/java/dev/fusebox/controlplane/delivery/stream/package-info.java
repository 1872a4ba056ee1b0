/** The agents' streams: snapshots go down, and what comes up is handed to the fleet. */
@NullMarked
package dev.fusebox.controlplane.delivery.stream;

import org.jspecify.annotations.NullMarked;
