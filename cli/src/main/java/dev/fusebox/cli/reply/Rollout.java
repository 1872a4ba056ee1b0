package dev.fusebox.cli.reply;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How far one change has got. */
public record Rollout(
        int applied, int total, int pending, int unreachable, List<Laggard> waiting, List<String> silentServices) {
    public record Laggard(
            String service,
            String instance,
            String status,
            @Nullable String reason) {}
}
