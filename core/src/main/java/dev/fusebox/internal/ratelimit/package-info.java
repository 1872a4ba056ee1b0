/** The rate limit: how many attempts may start in a span of time, and who waits for a turn. */
@NullMarked
package dev.fusebox.internal.ratelimit;

import org.jspecify.annotations.NullMarked;
