/** The stream to the control plane, and what is sent up it. Not public API. */
@NullMarked
package dev.fusebox.internal.link;

import org.jspecify.annotations.NullMarked;
