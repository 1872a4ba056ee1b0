/** Guards OpenFeign. */
@NullMarked
package dev.fusebox.feign;

import org.jspecify.annotations.NullMarked;
