package dev.fusebox.cli.reply;

/** A shadow or a canary. */
public record Candidate(String name, long version, String mode, double percent, String startedAt, String author) {}
