/** Named policies, their versions and their routes. */
@NullMarked
package dev.fusebox.controlplane.editing.policy;

import org.jspecify.annotations.NullMarked;
