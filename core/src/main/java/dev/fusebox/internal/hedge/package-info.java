/** When a call gets a second attempt beside its first, and how many may. Not public API. */
@NullMarked
package dev.fusebox.internal.hedge;

import org.jspecify.annotations.NullMarked;
