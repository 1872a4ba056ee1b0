package dev.fusebox.controlplane.platform.api;

import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.format.Numbers;
import jakarta.ws.rs.QueryParam;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** The paging parameters of every list. A cursor is the position of the last item given, made opaque. */
public class Paging {
    private static final int DEFAULT_LIMIT = 500;
    private static final int MAX_LIMIT = 1000;

    @QueryParam("limit")
    @Parameter(
            description = "How many items at most: 1 to 1000, and 500 by default.",
            schema = @Schema(type = SchemaType.INTEGER))
    @Nullable
    String limit;

    @QueryParam("cursor")
    @Parameter(description = "The nextCursor of the page before.")
    @Nullable
    String cursor;

    /** One more than the page holds, which shows whether there is a next. */
    public int rowsToFetch() {
        return limit() + 1;
    }

    /** The position to continue after. The reader may throw anything for one that it did not write. */
    public <P> Optional<P> after(Function<String, P> reader) {
        try {
            return Optional.ofNullable(cursor)
                    .filter(text -> !text.isEmpty())
                    .map(text -> new String(Base64.getUrlDecoder().decode(text), StandardCharsets.UTF_8))
                    .map(reader);
        } catch (RuntimeException e) {
            throw new InvalidFieldException("cursor", "must be a nextCursor that this list gave");
        }
    }

    /** The page, from up to {@link #rowsToFetch} rows. */
    public <T> Page<T> of(List<T> rows, Function<T, Object> position) {
        if (rows.size() <= limit()) {
            return new Page<>(rows, null);
        }
        byte[] last = position.apply(rows.get(limit() - 1)).toString().getBytes(StandardCharsets.UTF_8);
        return new Page<>(
                rows.subList(0, limit()),
                Base64.getUrlEncoder().withoutPadding().encodeToString(last));
    }

    /** The page, from the whole of a list whose order changes with the state of its items. */
    public <T> Page<T> slice(List<T> all) {
        int from = Math.min(after(text -> Math.max(Integer.parseInt(text), 0)).orElse(0), all.size());
        Page<T> page = of(all.subList(from, Math.min(from + rowsToFetch(), all.size())), last -> from + limit());
        return new Page<>(page.items(), page.nextCursor(), all.size());
    }

    private int limit() {
        if (limit == null) {
            return DEFAULT_LIMIT;
        }
        return Numbers.whole(1, MAX_LIMIT).read("limit", limit.matches("\\d{1,9}") ? Integer.valueOf(limit) : limit);
    }
}
