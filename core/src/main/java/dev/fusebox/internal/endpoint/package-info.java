/** An instance's endpoints, and the pipeline of stages that each runs under. Not public API. */
@NullMarked
package dev.fusebox.internal.endpoint;

import org.jspecify.annotations.NullMarked;
