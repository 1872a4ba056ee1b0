/** The one counter that orders every change to what agents run. */
@NullMarked
package dev.fusebox.controlplane.editing.revision;

import org.jspecify.annotations.NullMarked;
