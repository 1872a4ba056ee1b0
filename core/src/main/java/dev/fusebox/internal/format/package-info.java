/** Reads JSON-shaped input against a table of fields, and names the field in every refusal. Not public API. */
@NullMarked
package dev.fusebox.internal.format;

import org.jspecify.annotations.NullMarked;
