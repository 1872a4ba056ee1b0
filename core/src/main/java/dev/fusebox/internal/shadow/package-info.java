/** A draft's breaker, which runs beside the live one and rejects nothing. Not public API. */
@NullMarked
package dev.fusebox.internal.shadow;

import org.jspecify.annotations.NullMarked;
