package dev.fusebox.grpc;

import dev.fusebox.spi.AttemptContext;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientStreamTracer;
import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Deadline;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/** Makes the real calls, each in the caller's context. */
record Dialer<Q, R>(Channel channel, MethodDescriptor<Q, R> method, CallOptions options, Context context) {
    private static final ClientStreamTracer NO_TRACER = new ClientStreamTracer() {};

    /** Under the nearer of the caller's deadline and the attempt's. One that the channel retries is not retried again. */
    ClientCall<Q, R> newUnaryCall(AttemptContext attempt) {
        Deadline own = options.getDeadline();
        CallOptions timed = attempt.remaining()
                .map(left -> Deadline.after(left.toNanos(), TimeUnit.NANOSECONDS))
                .map(deadline -> options.withDeadline(own == null ? deadline : deadline.minimum(own)))
                .orElse(options);
        return newCall(context, timed, stream -> {
            if (stream.getPreviousAttempts() > 0) {
                attempt.forbidRetry();
            }
            return NO_TRACER;
        });
    }

    ClientCall<Q, R> newStream(Context within, ClientStreamTracer tracer) {
        return newCall(within, options, stream -> tracer);
    }

    private ClientCall<Q, R> newCall(
            Context within, CallOptions given, Function<ClientStreamTracer.StreamInfo, ClientStreamTracer> tracers) {
        CallOptions traced = given.withStreamTracerFactory(new ClientStreamTracer.Factory() {
            @Override
            public ClientStreamTracer newClientStreamTracer(ClientStreamTracer.StreamInfo stream, Metadata headers) {
                return tracers.apply(stream);
            }
        });
        Context previous = within.attach();
        try {
            return channel.newCall(method, traced);
        } finally {
            within.detach(previous);
        }
    }

    boolean callerHasGivenUp() {
        Deadline own = options.getDeadline();
        return context.isCancelled() || (own != null && own.isExpired());
    }

    /** Says once how the call ends when its context is cancelled or its deadline passes, unless it has ended by then. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing here can fail.
    void whenCallerGivesUp(CompletableFuture<?> ended, Consumer<CloseStatus> action) {
        CompletableFuture<Status> givenUp = new CompletableFuture<>();
        givenUp.thenAccept(status -> action.accept(new CloseStatus(status, new Metadata())));
        Context.CancellationListener listener = cancelled -> givenUp.complete(Contexts.statusFromCancelled(cancelled));
        context.addListener(listener, Runnable::run);
        Deadline own = options.getDeadline();
        if (own != null && own.isExpired()) {
            givenUp.complete(Status.DEADLINE_EXCEEDED);
        } else if (own != null) {
            givenUp.completeOnTimeout(
                    Status.DEADLINE_EXCEEDED, own.timeRemaining(TimeUnit.NANOSECONDS), TimeUnit.NANOSECONDS);
        }
        ended.whenComplete((value, thrown) -> {
            context.removeListener(listener);
            givenUp.cancel(false);
        });
    }

    /** A blocking stub waits on the call's executor, and wakes only for what is run there. */
    void callBack(Runnable callback) {
        Executor executor = options.getExecutor();
        if (executor == null) {
            context.run(callback);
        } else {
            executor.execute(context.wrap(callback));
        }
    }
}
