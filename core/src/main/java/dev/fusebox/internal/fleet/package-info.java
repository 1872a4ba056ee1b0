/** An agent's part in the fleet's decisions: it says what its limits and breakers see, and applies the leases that come back. */
@NullMarked
package dev.fusebox.internal.fleet;

import org.jspecify.annotations.NullMarked;
