/** Puts the engine, the cache and the link together. Not public API. */
@NullMarked
package dev.fusebox.internal.agent;

import org.jspecify.annotations.NullMarked;
