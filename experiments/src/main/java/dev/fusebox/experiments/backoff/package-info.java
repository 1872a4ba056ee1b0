/** Marc Brooker's simulation of clients that contend for one row, run on the agent's own backoff code. */
@NullMarked
package dev.fusebox.experiments.backoff;

import org.jspecify.annotations.NullMarked;
