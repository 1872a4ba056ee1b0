package dev.fusebox.cli.reply;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where notifications go. */
public record Target(
        String id,
        String name,
        String format,
        String origin,
        List<String> services,
        List<String> dependencies,
        List<String> types,
        String state,
        int pending,
        @Nullable String problem) {}
