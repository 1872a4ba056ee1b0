/** The embedded Postgres, which runs from the data directory. */
@NullMarked
package dev.fusebox.controlplane.process.postgres;

import org.jspecify.annotations.NullMarked;
