/** Agents' counters, merged per circuit, and the rates worked out from them. */
@NullMarked
package dev.fusebox.controlplane.reporting.traffic;

import org.jspecify.annotations.NullMarked;
