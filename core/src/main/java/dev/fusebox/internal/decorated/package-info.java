/** An endpoint's stages one by one, for calls that run through another library's decorators. */
@NullMarked
package dev.fusebox.internal.decorated;

import org.jspecify.annotations.NullMarked;
