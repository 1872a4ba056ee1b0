/** Changes to the whole fleet's policies that wait for a second person. */
@NullMarked
package dev.fusebox.controlplane.access.approval;

import org.jspecify.annotations.NullMarked;
