package dev.fusebox.cli.reply;

/** What the reply to every step of a candidate has. */
public record Ended(String name, long revision) {}
