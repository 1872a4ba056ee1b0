/** Drives a blocking call, an asynchronous call or a permit through its attempts, and gives the caller the result. Not public API. */
@NullMarked
package dev.fusebox.internal.call;

import org.jspecify.annotations.NullMarked;
