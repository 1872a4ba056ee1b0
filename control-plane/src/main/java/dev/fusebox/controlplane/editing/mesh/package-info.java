/** The saved policies as the resources of a service mesh. */
@NullMarked
package dev.fusebox.controlplane.editing.mesh;

import org.jspecify.annotations.NullMarked;
