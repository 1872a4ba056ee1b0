/** The experiments of {@code scripts/experiment}. Each measures something, and judges its claims by what it measured. */
@NullMarked
package dev.fusebox.experiments;

import org.jspecify.annotations.NullMarked;
