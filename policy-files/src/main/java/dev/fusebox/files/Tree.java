package dev.fusebox.files;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** YAML data with its lines. Scalars stay text, since only their reader knows what they should be. */
public sealed interface Tree {
    /** That of its key, if it has one. */
    int line();

    /**
     * One value.
     *
     * @param text null where nothing, {@code ~} or {@code null} was written
     * @param mayBeNumber false where quotes or a tag make it text
     */
    record Scalar(int line, @Nullable String text, boolean mayBeNumber) implements Tree {}

    record Sequence(int line, List<Tree> items) implements Tree {}

    record Mapping(int line, Map<String, Tree> entries) implements Tree {}

    default boolean isNull() {
        return this instanceof Scalar scalar && scalar.text() == null;
    }
}
