/**
 * Lets the bundled protobuf run without {@code sun.misc.Unsafe}, at which Java 24 and later print a warning. Nothing here is
 * called from source: the shade plugin points protobuf's references at these classes. So they keep protobuf's method names.
 */
@NullMarked
package dev.fusebox.internal.protobuf;

import org.jspecify.annotations.NullMarked;
