/** Guards JDBC. */
@NullMarked
package dev.fusebox.jdbc;

import org.jspecify.annotations.NullMarked;
