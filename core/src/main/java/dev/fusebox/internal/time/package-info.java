/** The one seam for time, randomness and threads, and the deadline built on it. Not public API. */
@NullMarked
package dev.fusebox.internal.time;

import org.jspecify.annotations.NullMarked;
