/** The failures and delays that operators inject, and what came of them. Not public API. */
@NullMarked
package dev.fusebox.internal.drill;

import org.jspecify.annotations.NullMarked;
