/** One attempt: its way through the stages, its timer, and what its outcome counts as. Not public API. */
@NullMarked
package dev.fusebox.internal.attempt;

import org.jspecify.annotations.NullMarked;
