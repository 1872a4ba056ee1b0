package dev.fusebox.cli.reply;

/** What a scope reaches. */
public record Match(int circuitCount) {}
