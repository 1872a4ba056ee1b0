/** Permits to run, and the queue for them. Not public API. */
@NullMarked
package dev.fusebox.internal.bulkhead;

import org.jspecify.annotations.NullMarked;
