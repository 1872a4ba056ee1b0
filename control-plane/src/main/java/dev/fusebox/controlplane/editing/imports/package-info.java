/** Other libraries' settings as policies, for the dashboard. */
@NullMarked
package dev.fusebox.controlplane.editing.imports;

import org.jspecify.annotations.NullMarked;
