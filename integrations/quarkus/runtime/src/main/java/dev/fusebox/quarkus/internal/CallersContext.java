package dev.fusebox.quarkus.internal;

import dev.fusebox.spi.GuardedMethod;
import io.vertx.core.Context;
import io.vertx.core.impl.ContextInternal;
import org.jspecify.annotations.Nullable;

/**
 * The Vert.x context of a call, where Quarkus keeps its request scope, its logging context and its span. A retry or a timeout
 * comes on one of the agent's threads, and is taken back to it.
 *
 * @param onEventLoop whether the caller was on the context's own thread, as libraries such as Hibernate Reactive then insist
 */
record CallersContext(@Nullable ContextInternal context, boolean onEventLoop) {
    static CallersContext capture() {
        return new CallersContext(ContextInternal.current(), Context.isOnEventLoopThread());
    }

    /** On this thread, whichever it is. */
    @Nullable
    Object dispatch(GuardedMethod.Invocation work) {
        if (context == null) {
            return GuardedMethod.unchecked(work);
        }
        ContextInternal previous = context.beginDispatch();
        try {
            return GuardedMethod.unchecked(work);
        } finally {
            context.endDispatch(previous);
        }
    }

    /** On the caller's event loop, if it had one. */
    void execute(Runnable task) {
        if (context != null && onEventLoop) {
            context.emit(ignored -> task.run());
        } else {
            dispatch(() -> {
                task.run();
                return null;
            });
        }
    }

    /** Whether {@link #execute} may stay on the current thread. */
    boolean allowsThisThread() {
        return context == null || !onEventLoop || context.nettyEventLoop().inEventLoop();
    }

    /** For isolated work, which must keep off the event loop. */
    CallersContext anywhere() {
        return new CallersContext(context, false);
    }
}
