/** Webhooks: what is worth a message, the queue, and who is sent it. */
@NullMarked
package dev.fusebox.controlplane.reporting.notification;

import org.jspecify.annotations.NullMarked;
