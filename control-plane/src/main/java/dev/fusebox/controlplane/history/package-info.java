/** The timeline: the audit trail of every change, and the transitions that agents report. */
@NullMarked
package dev.fusebox.controlplane.history;

import org.jspecify.annotations.NullMarked;
