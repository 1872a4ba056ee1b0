/** Named policies, their versions and their routes. */
@NullMarked
package dev.fusebox.controlplane.policy;

import org.jspecify.annotations.NullMarked;
