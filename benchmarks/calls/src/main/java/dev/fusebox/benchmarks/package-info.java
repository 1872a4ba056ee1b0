/** What a guarded call costs, beside other libraries in the same run. */
@NullMarked
package dev.fusebox.benchmarks;

import org.jspecify.annotations.NullMarked;
