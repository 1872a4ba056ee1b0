/** Paces agents that connect all at once, so that changes and requests do not queue behind them. */
@NullMarked
package dev.fusebox.controlplane.delivery.admission;

import org.jspecify.annotations.NullMarked;
