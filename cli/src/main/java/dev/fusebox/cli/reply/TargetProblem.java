package dev.fusebox.cli.reply;

/** A notification target that gets no messages. */
public record TargetProblem(String target, String problem) {}
