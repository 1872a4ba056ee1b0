package dev.fusebox.cli.reply;

import java.util.List;

/** How far the recovery from a restore has come. */
public record Progress(boolean diverged, List<String> uncompared, List<String> late) {}
