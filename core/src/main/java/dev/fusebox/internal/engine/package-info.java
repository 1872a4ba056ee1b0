/** Runs calls through the timeout, retry, breaker and bulkhead of their endpoint. Not public API. */
@NullMarked
package dev.fusebox.internal.engine;

import org.jspecify.annotations.NullMarked;
