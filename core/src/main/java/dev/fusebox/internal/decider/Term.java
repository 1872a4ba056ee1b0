package dev.fusebox.internal.decider;

/** The time for which one decider decides. */
record Term(long number, long began, LeaseSigner signer) {}
