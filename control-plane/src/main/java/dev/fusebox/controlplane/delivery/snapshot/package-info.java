/** What each service should be running, built from what the policy and override features have committed. */
@NullMarked
package dev.fusebox.controlplane.delivery.snapshot;

import org.jspecify.annotations.NullMarked;
