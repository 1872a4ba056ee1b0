/** Counts and times every call. Not public API. */
@NullMarked
package dev.fusebox.internal.traffic;

import org.jspecify.annotations.NullMarked;
