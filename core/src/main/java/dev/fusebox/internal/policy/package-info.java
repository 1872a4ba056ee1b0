/** The fields of policies and overrides, and the rules that decide which one applies. Not public API. */
@NullMarked
package dev.fusebox.internal.policy;

import org.jspecify.annotations.NullMarked;
