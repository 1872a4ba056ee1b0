/** Copies the whole database to one file and back, without Quarkus. It finds the tables in Postgres's catalog. */
@NullMarked
package dev.fusebox.controlplane.process.backup;

import org.jspecify.annotations.NullMarked;
