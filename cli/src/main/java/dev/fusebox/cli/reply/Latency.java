package dev.fusebox.cli.reply;

/** In milliseconds. */
public record Latency(double p99Millis) {}
