/** Puts a service's own Resilience4j decorators under the control plane, with no change to its code. */
@NullMarked
package dev.fusebox.resilience4j;

import org.jspecify.annotations.NullMarked;
