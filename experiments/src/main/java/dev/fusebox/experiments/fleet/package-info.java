/** Experiments with real agents, two replicas of the packaged control plane, and Postgres, all on loopback. */
@NullMarked
package dev.fusebox.experiments.fleet;

import org.jspecify.annotations.NullMarked;
