package dev.fusebox.cli.reply;

import org.jspecify.annotations.Nullable;

/** Anything that says where it applies. */
public interface Scoped {
    @Nullable
    String endpoint();

    @Nullable
    String service();

    default @Nullable String instance() {
        return null;
    }
}
