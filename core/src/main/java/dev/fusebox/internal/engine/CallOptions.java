package dev.fusebox.internal.engine;

import dev.fusebox.Verdict;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What code has said about its calls. No policy can change it. */
record CallOptions(boolean idempotent, boolean isolated, boolean uninterruptible, Judge results, Judge exceptions) {
    static final CallOptions PLAIN =
            new CallOptions(false, false, false, value -> Verdict.SUCCESS, value -> Verdict.FAILURE);

    /** Gives the verdict on a result or an exception. */
    interface Judge {
        Verdict on(@Nullable Object value);

        default <V> Judge overruledBy(Class<V> type, Function<? super V, Verdict> judge) {
            Objects.requireNonNull(type, "type");
            Objects.requireNonNull(judge, "judge");
            return value -> type.isInstance(value)
                    ? Objects.requireNonNull(judge.apply(type.cast(value)), "A judge must return a verdict, not null")
                    : on(value);
        }
    }

    CallOptions asIdempotent() {
        return new CallOptions(true, isolated, uninterruptible, results, exceptions);
    }

    CallOptions asIsolated() {
        return new CallOptions(idempotent, true, uninterruptible, results, exceptions);
    }

    CallOptions asUninterruptible() {
        return new CallOptions(idempotent, isolated, true, results, exceptions);
    }

    CallOptions judgedBy(Judge newResults, Judge newExceptions) {
        return new CallOptions(idempotent, isolated, uninterruptible, newResults, newExceptions);
    }
}
