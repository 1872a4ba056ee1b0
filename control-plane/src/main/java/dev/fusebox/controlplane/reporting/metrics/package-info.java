/** The fleet-wide gauges at /q/metrics. Counters and timers stand beside what they count. */
@NullMarked
package dev.fusebox.controlplane.reporting.metrics;

import org.jspecify.annotations.NullMarked;
