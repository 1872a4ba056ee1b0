/** What happens before Quarkus starts: settings, the data directory, the first tokens and the database. */
@NullMarked
package dev.fusebox.controlplane.launch;

import org.jspecify.annotations.NullMarked;
