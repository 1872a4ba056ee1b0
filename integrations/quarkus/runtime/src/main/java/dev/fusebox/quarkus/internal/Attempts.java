package dev.fusebox.quarkus.internal;

import dev.fusebox.spi.AttemptContext;
import io.smallrye.mutiny.Multi;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Makes the attempts of one call at an intercepted method. */
@FunctionalInterface
interface Attempts {
    /** Stands for a Multi that can tell of its first response before it has an item. */
    record RespondingMulti(Multi<?> items, CompletionStage<?> responded) {}

    /** Gives what the method returns. */
    @Nullable
    Object make(AttemptContext attempt) throws Throwable;
}
