/** What agents report, as it comes in and is recorded. */
@NullMarked
package dev.fusebox.controlplane.fleet;

import org.jspecify.annotations.NullMarked;
