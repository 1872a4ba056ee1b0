/** A service, its dependencies and its load, on real threads and real HTTP over loopback. */
@NullMarked
package dev.fusebox.experiments.rig;

import org.jspecify.annotations.NullMarked;
