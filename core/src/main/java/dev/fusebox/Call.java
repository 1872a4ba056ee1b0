package dev.fusebox;

import org.jspecify.annotations.Nullable;

/** The work that a {@link Guard} protects. It may block, and may throw one kind of checked exception. */
@FunctionalInterface
public interface Call<T extends @Nullable Object, X extends Exception> {
    T call() throws X, InterruptedException;
}
