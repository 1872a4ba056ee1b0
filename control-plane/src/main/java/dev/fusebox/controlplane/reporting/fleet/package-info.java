/** The instances: what their agents report, and whether each runs what was saved. */
@NullMarked
package dev.fusebox.controlplane.reporting.fleet;

import org.jspecify.annotations.NullMarked;
