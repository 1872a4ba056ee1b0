/** The timeline: the audit trail of every change, and the transitions that agents report. */
@NullMarked
package dev.fusebox.controlplane.reporting.history;

import org.jspecify.annotations.NullMarked;
