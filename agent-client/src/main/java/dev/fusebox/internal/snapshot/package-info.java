/** Takes in what the control plane sends, and keeps it on disk. Not public API. */
@NullMarked
package dev.fusebox.internal.snapshot;

import org.jspecify.annotations.NullMarked;
