package dev.fusebox.internal.attempt;

import dev.fusebox.internal.time.CallFuture;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.time.Environment.Timer;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows the stage of an attempt to the end of its work.
 *
 * <p>Cancelling a future completes it, whether or not that stops anything, and after that nothing tells when the work ends.
 * So a future is cancelled only where its maker has prepared for that: by overriding {@code cancel}, as the JDK's HTTP client
 * and Reactor do, or by listening to it, as Mutiny does. One with more listeners than that is shared, and is left alone.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The callbacks pass every outcome on.
public final class CompletionStages {
    /** In place of a count of listeners, for a future that must never be cancelled. */
    public static final int NEVER = -1;

    private static final long LOOK_EVERY = Duration.ofSeconds(10).toNanos();

    /** A class that also overrides the count of dependents only wraps another future, as a managed executor's does. */
    private static final ClassValue<Boolean> HAS_OWN_CANCEL = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return overrides(type, "cancel", boolean.class) && !overrides(type, "getNumberOfDependents");
        }
    };

    /** How many attempts still wait for each unfinished future that has its own {@code cancel}. */
    private static final Map<CompletableFuture<?>, Integer> FOLLOWERS = new ConcurrentHashMap<>();

    private CompletionStages() {}

    /** The result is a plain future: any other kind is a user's code, which might throw, or call back twice. */
    @SuppressWarnings("CollectionUndefinedEquality") // Futures are told apart by identity.
    public static CompletableFuture<?> follow(CompletionStage<?> stage, AttemptHandle handle) {
        CompletableFuture<?> plain = asPlain(stage);
        if (plain != null && plain.isDone()) {
            return plain;
        }
        CompletableFuture<?> future = asFuture(stage);
        boolean ownCancel = HAS_OWN_CANCEL.get(future.getClass());
        int makersListeners = ownCancel ? 0 : future.getNumberOfDependents();
        CompletableFuture<@Nullable Object> copy = new CompletableFuture<>();
        BiConsumer<@Nullable Object, @Nullable Throwable> listener = (result, thrown) -> {
            if (thrown == null) {
                copy.complete(result);
            } else if (future instanceof CallFuture && handle.wasStopped()) {
                CallFuture.endOf(future).whenComplete((none, never) -> copy.completeExceptionally(thrown));
            } else {
                copy.completeExceptionally(thrown);
            }
        };
        stage.whenComplete(listener);
        if (ownCancel) {
            FOLLOWERS.merge(future, 1, Integer::sum);
            future.whenComplete((result, thrown) -> FOLLOWERS.remove(future));
        }
        int listeners = ownCancel ? NEVER : listenersIfUnshared(future, makersListeners);
        handle.whenCancelled(() -> {
            if (ownCancel ? leaveAsLast(future) : future.getNumberOfDependents() == listeners) {
                handle.stopWork(() -> future.cancel(true));
            }
            // A stage may be only a view, which the work does not refer to as it does to the listener.
            endWhenCollected(
                    handle.environment(), List.of(new WeakReference<>(stage), new WeakReference<>(listener)), copy);
        });
        return copy;
    }

    /** Null unless it is the JDK's own class, which calls each listener once and never throws. */
    public static @Nullable CompletableFuture<?> asPlain(CompletionStage<?> stage) {
        return stage.getClass() == CompletableFuture.class ? (CompletableFuture<?>) stage : null;
    }

    /**
     * Has the listener called once, when a plain future ends. Returns how many listeners the future has for as long as it is not shared,
     * which {@link #stopWhenCancelled} needs.
     */
    public static int listen(CompletableFuture<?> plain, BiConsumer<@Nullable Object, @Nullable Throwable> listener) {
        int makersListeners = plain.getNumberOfDependents();
        plain.whenComplete(listener);
        return listenersIfUnshared(plain, makersListeners);
    }

    /** What {@link #follow} does about a cancellation, for a plain future that is listened to. */
    public static void stopWhenCancelled(
            CompletableFuture<?> plain,
            int listeners,
            AttemptHandle handle,
            BiConsumer<@Nullable Object, @Nullable Throwable> listener) {
        handle.whenCancelled(() -> {
            if (plain.getNumberOfDependents() == listeners) {
                handle.stopWork(() -> plain.cancel(true));
            }
            CompletableFuture<@Nullable Object> watched = new CompletableFuture<>();
            plain.whenComplete((result, thrown) -> watched.complete(null));
            watched.exceptionally(dropped -> {
                listener.accept(null, dropped);
                return null;
            });
            endWhenCollected(handle.environment(), List.of(new WeakReference<>(plain)), watched);
        });
    }

    /** Once this call listens: how many listeners the future has for as long as it may be cancelled. */
    private static int listenersIfUnshared(CompletableFuture<?> future, int makersListeners) {
        if (makersListeners == 0) {
            // With two listeners, a later call that shares the future cannot take this call's for the maker's.
            future.thenRun(() -> {});
        }
        // A third listener is that of a call which has come in the same instant.
        return makersListeners == 1 ? Math.min(2, future.getNumberOfDependents()) : NEVER;
    }

    private static boolean leaveAsLast(CompletableFuture<?> future) {
        return FOLLOWERS.computeIfPresent(future, (key, count) -> count == 1 ? null : count - 1) == null;
    }

    /** A stage that nothing refers to can never complete, as when its reply was lost, and must not keep its place for good. */
    private static void endWhenCollected(
            Environment environment, List<Reference<?>> waysToEnd, CompletableFuture<?> copy) {
        if (copy.isDone() || environment.isAtRest()) {
            return;
        }
        CompletableFuture<@Nullable Void> due = new CompletableFuture<>();
        Timer timer = environment.schedule(LOOK_EVERY, () -> environment.resume(() -> due.complete(null)));
        CompletableFuture.anyOf(copy, due).whenComplete((first, thrown) -> {
            timer.cancel();
            if (waysToEnd.stream().allMatch(way -> way.get() == null)) {
                copy.completeExceptionally(new CancellationException("The stage was dropped before it completed"));
            }
            endWhenCollected(environment, waysToEnd, copy);
        });
    }

    private static CompletableFuture<?> asFuture(CompletionStage<?> stage) {
        try {
            return stage.toCompletableFuture();
        } catch (UnsupportedOperationException cannotBeCancelled) {
            return new CompletableFuture<>();
        }
    }

    private static boolean overrides(Class<?> type, String method, Class<?>... parameters) {
        try {
            return type.getMethod(method, parameters).getDeclaringClass() != CompletableFuture.class;
        } catch (NoSuchMethodException e) {
            throw new LinkageError(type + " is no CompletableFuture", e);
        }
    }
}
