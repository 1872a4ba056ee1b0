package dev.fusebox.cli.reply;

/** A target that has just been added. */
public record NewTarget(Target target, String secret) {}
