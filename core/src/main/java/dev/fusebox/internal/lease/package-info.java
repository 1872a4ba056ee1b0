/** What agents and the decider say to each other about limits and circuits with {@code scope: fleet}. Times are in milliseconds. */
@NullMarked
package dev.fusebox.internal.lease;

import org.jspecify.annotations.NullMarked;
