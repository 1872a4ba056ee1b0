/** The state of every circuit, across its instances. */
@NullMarked
package dev.fusebox.controlplane.reporting.circuit;

import org.jspecify.annotations.NullMarked;
