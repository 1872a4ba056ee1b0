/** The adaptive bulkhead beside other limiters, in a queueing simulation and against a real server. */
@NullMarked
package dev.fusebox.experiments.adaptive;

import org.jspecify.annotations.NullMarked;
