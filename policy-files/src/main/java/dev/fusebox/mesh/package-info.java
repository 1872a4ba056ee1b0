/** Policies as the resources of a service mesh, with a report of what became of each field. */
@NullMarked
package dev.fusebox.mesh;

import org.jspecify.annotations.NullMarked;
