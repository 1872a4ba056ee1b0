package dev.fusebox.quarkus.internal;

import io.smallrye.mutiny.Context;
import io.smallrye.mutiny.subscription.UniSubscriber;
import io.smallrye.mutiny.subscription.UniSubscription;
import org.jspecify.annotations.Nullable;

/** One subscription to a guarded Uni. */
final class UniAttempt extends MutinyAttempt implements UniSubscriber<Object> {
    UniAttempt(AttemptScope scope, CallersContext callers, Context context) {
        super(scope, callers, context);
    }

    @Override
    public void onSubscribe(UniSubscription subscription) {
        subscribed(subscription);
    }

    @Override
    public void onItem(@Nullable Object item) {
        complete(item);
    }

    @Override
    public void onFailure(Throwable failure) {
        completeExceptionally(failure);
    }
}
