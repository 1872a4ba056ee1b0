/** Gives Quarkus the server's certificate, and renews it from its files. */
@NullMarked
package dev.fusebox.controlplane.process.tls;

import org.jspecify.annotations.NullMarked;
