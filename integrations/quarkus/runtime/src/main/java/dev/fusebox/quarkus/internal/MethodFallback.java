package dev.fusebox.quarkus.internal;

import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The fallback of one call.
 *
 * @param invoke gives what the fallback method returns. For an exception that none takes, it throws at once
 */
record MethodFallback(Predicate<Exception> takes, Function<Exception, @Nullable Object> invoke) {}
