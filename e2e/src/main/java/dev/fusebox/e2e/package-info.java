/** A service for the end-to-end tests, which runs with nothing but the agent's jar beside it. */
@NullMarked
package dev.fusebox.e2e;

import org.jspecify.annotations.NullMarked;
