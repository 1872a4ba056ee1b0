/** What a circuit's traffic says of a policy, and the policy that it suggests. */
@NullMarked
package dev.fusebox.controlplane.tuning.advice;

import org.jspecify.annotations.NullMarked;
