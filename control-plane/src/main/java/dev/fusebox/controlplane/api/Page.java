package dev.fusebox.controlplane.api;

import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Part of a list. */
public record Page<T>(
        List<T> items,

        @Schema(description = "Pass it as cursor to get more. Absent on the last page.") @Nullable
        String nextCursor) {}
