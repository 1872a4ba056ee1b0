/** The way in for the agent: it takes policies and overrides, and gives guards. Not public API. */
@NullMarked
package dev.fusebox.internal.engine;

import org.jspecify.annotations.NullMarked;
