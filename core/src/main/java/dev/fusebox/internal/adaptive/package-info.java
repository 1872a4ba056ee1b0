/** Finds the limit of an adaptive bulkhead from the latency of its calls. Not public API. */
@NullMarked
package dev.fusebox.internal.adaptive;

import org.jspecify.annotations.NullMarked;
