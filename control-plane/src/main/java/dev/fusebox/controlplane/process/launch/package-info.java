/** The start: it brings up what the settings call for, and then Quarkus. */
@NullMarked
package dev.fusebox.controlplane.process.launch;

import org.jspecify.annotations.NullMarked;
