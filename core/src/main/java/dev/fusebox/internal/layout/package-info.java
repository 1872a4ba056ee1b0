/** How objects lie in memory. */
@NullMarked
package dev.fusebox.internal.layout;

import org.jspecify.annotations.NullMarked;
