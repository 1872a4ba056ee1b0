package dev.fusebox.experiments.backoff;

/** The writes that reached the server, and the time until the last client heard of its success. */
record Cost(double calls, double millis) {}
