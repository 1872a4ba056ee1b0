/** The control plane's part in the fleet's decisions, as pure logic: it is given messages and the time, in milliseconds, and gives leases. */
@NullMarked
package dev.fusebox.internal.decider;

import org.jspecify.annotations.NullMarked;
