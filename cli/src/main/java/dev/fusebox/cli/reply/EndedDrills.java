package dev.fusebox.cli.reply;

import java.util.List;

/** The drills that were ended, and those beyond the token's rights. */
public record EndedDrills(List<OverrideOrder> ended, List<OverrideOrder> left, long revision) {}
