/** The control plane under a large fleet, beside a bare Quarkus broadcast in the same run. */
@NullMarked
package dev.fusebox.benchmarks.fleet;

import org.jspecify.annotations.NullMarked;
