/** Carries what is bound to a caller's thread to the other threads that work on its call. */
@NullMarked
package dev.fusebox.internal.context;

import org.jspecify.annotations.NullMarked;
