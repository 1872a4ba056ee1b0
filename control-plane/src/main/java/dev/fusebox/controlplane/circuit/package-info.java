/** The state of every circuit, across its instances. */
@NullMarked
package dev.fusebox.controlplane.circuit;

import org.jspecify.annotations.NullMarked;
