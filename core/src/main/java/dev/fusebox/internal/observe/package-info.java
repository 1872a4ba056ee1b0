/** Tells observers what happens to single calls. Not public API. */
@NullMarked
package dev.fusebox.internal.observe;

import org.jspecify.annotations.NullMarked;
