/** What an exception stands for, to the engine and to the choice of a fallback. */
@NullMarked
package dev.fusebox.internal.failure;

import org.jspecify.annotations.NullMarked;
