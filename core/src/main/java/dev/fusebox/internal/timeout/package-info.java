/** The total timeout of a call, and the timeout of each attempt. Not public API. */
@NullMarked
package dev.fusebox.internal.timeout;

import org.jspecify.annotations.NullMarked;
