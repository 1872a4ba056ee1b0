package dev.fusebox.cli.reply;

import java.util.List;
import java.util.Map;

/** The instances of the whole fleet. */
public record FleetSummary(
        Map<String, Integer> instances, long refusedTokens, int lockedOut, List<SilentService> silentServices) {
    public record SilentService(String service, String lastContact) {}
}
