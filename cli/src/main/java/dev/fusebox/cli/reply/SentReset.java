package dev.fusebox.cli.reply;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answer to a reset. */
public record SentReset(
        String endpoint, @Nullable String service, @Nullable String instance, List<OverrideOrder> forcedOpenBy)
        implements Scoped {}
