package dev.fusebox.cli.reply;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a draft's breaker would have done. */
public record Replay(
        String service,
        String endpoint,
        String summary,
        @Nullable Estimate estimate) implements Scoped {
    public record Estimate(List<String> assumptions) {}
}
