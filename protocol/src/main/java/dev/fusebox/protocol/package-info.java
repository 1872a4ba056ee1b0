/** What both ends of the stream share beyond the stubs. It is compiled against both the full and the lite stubs. */
@NullMarked
package dev.fusebox.protocol;

import org.jspecify.annotations.NullMarked;
