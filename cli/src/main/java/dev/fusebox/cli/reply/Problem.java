package dev.fusebox.cli.reply;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An error. With no detail, it did not come from a control plane. */
public record Problem(
        @Nullable String detail,
        @Nullable String field,
        List<String> risks,
        @Nullable String confirmation,
        @Nullable Long changeRequest) {}
