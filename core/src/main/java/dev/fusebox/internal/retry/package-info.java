/** How long to wait before a retry, and how many retries may be spent. Not public API. */
@NullMarked
package dev.fusebox.internal.retry;

import org.jspecify.annotations.NullMarked;
