/** The public API of the Fusebox agent. Start at {@code Fusebox.builder}. */
@NullMarked
package dev.fusebox;

import org.jspecify.annotations.NullMarked;
