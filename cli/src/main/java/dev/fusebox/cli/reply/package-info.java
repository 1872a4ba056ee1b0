/** What the command line reads of the API's replies, under the API's own names. A word stays text, since a newer server may have more of them. */
@NullMarked
package dev.fusebox.cli.reply;

import org.jspecify.annotations.NullMarked;
