package dev.fusebox.internal.retry;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Says that a failed attempt may be followed by another.
 *
 * @param delay what the dependency asked for, in place of the backoff
 * @param ifLast what is left to do should no retry start after all
 */
public record PendingRetry(@Nullable Duration delay, Runnable ifLast) {}
