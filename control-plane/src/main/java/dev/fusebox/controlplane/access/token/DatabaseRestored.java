package dev.fusebox.controlplane.access.token;

/** The CDI event that is fired once after a restore, in the transaction that suspends the restored tokens. */
public record DatabaseRestored() {}
