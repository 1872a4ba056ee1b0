package dev.fusebox.internal.method;

import dev.fusebox.FailedResultException;
import dev.fusebox.internal.failure.ResultDeclinedException;
import dev.fusebox.internal.failure.Wrappers;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The fallbacks of one guarded method, of which the one that is closest to the exception is called. Immutable. */
public final class Fallbacks {
    private record Choice(Fallback fallback, Throwable cause) {}

    private final List<Fallback> closestFirst;

    private Fallbacks(List<Fallback> fallbacks) {
        this.closestFirst = fallbacks.stream()
                .sorted(Comparator.comparingInt(Fallback::depth)
                        .thenComparingInt(fallback -> fallback.method().getParameterCount())
                        .reversed())
                .toList();
    }

    /** Throws an {@link IllegalArgumentException} if there is none, or if one of that name could never be called. */
    public static Fallbacks find(Class<?> type, Method guarded, String name) {
        return new Fallbacks(new FallbackSearch(type, guarded, name).find());
    }

    public boolean take(Exception failure) {
        return choose(failure).isPresent();
    }

    /** Gives what the closest returns, and throws what it throws. If none takes the failure, it declines. */
    public @Nullable Object invoke(Object bean, @Nullable Object[] arguments, Exception failure) throws Throwable {
        Choice choice = choose(failure)
                .orElseThrow(() -> failure instanceof FailedResultException result
                        ? new ResultDeclinedException(result)
                        : failure);
        return choice.fallback().invoke(bean, arguments, choice.cause());
    }

    /** What is inside a wrapper is matched before the wrapper. One that takes any exception gets it as it was thrown. */
    private Optional<Choice> choose(Exception failure) {
        for (Throwable layer : Wrappers.layers(failure)) {
            for (Fallback fallback : closestFirst) {
                Class<?> caught = fallback.caught();
                if (caught != null && !fallback.catchesAll() && caught.isInstance(layer)) {
                    return Optional.of(new Choice(fallback, layer));
                }
            }
        }
        return closestFirst.stream()
                .filter(Fallback::catchesAll)
                .findFirst()
                .map(fallback -> new Choice(fallback, failure));
    }
}
