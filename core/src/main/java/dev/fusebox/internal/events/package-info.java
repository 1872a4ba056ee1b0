/** Tells listeners of changes of state, in order and off the path of calls. */
@NullMarked
package dev.fusebox.internal.events;

import org.jspecify.annotations.NullMarked;
