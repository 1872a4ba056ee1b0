package dev.fusebox.controlplane.platform.api;

import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Part of a list. */
public record Page<T>(
        List<T> items,

        @Schema(description = "Pass it as cursor to get more. Absent on the last page.") @Nullable
        String nextCursor,

        @Schema(description = "How many there are on all pages. Only some lists say.") @Nullable
        Integer total) {
    public Page(List<T> items, @Nullable String nextCursor) {
        this(items, nextCursor, null);
    }

    /** The same place in the list, with each item in another form. */
    public <U> Page<U> with(List<U> others) {
        return new Page<>(others, nextCursor, total);
    }
}
