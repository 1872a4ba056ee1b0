/** The circuit breaker: its state machine and its windows. Not public API. */
@NullMarked
package dev.fusebox.internal.breaker;

import org.jspecify.annotations.NullMarked;
