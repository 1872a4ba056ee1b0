package dev.fusebox.grpc;

import dev.fusebox.CallTimeoutException;
import io.grpc.ClientCall;
import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.Status;
import java.util.concurrent.atomic.AtomicBoolean;

/** Passes a stream's events on in the caller's own context, and tells its guard of the first. */
final class StreamListener<R> extends ClientCall.Listener<R> {
    private final AtomicBoolean closed = new AtomicBoolean();
    private final ClientCall.Listener<R> caller;
    private final FirstResponse first;
    private final Context callersContext;
    private final Context.CancellableContext streamsContext;

    StreamListener(
            ClientCall.Listener<R> caller,
            FirstResponse first,
            Context callersContext,
            Context.CancellableContext streamsContext) {
        this.caller = caller;
        this.first = first;
        this.callersContext = callersContext;
        this.streamsContext = streamsContext;
    }

    /** Whoever gets true tells the caller of the end. Nothing is passed on after that. */
    boolean claimClose() {
        return !closed.getAndSet(true);
    }

    @Override
    public void onReady() {
        first.connected();
        tell(caller::onReady);
    }

    @Override
    public void onHeaders(Metadata headers) {
        first.responded();
        tell(() -> caller.onHeaders(headers));
    }

    @Override
    public void onMessage(R message) {
        tell(() -> caller.onMessage(message));
    }

    @Override
    public void onClose(Status status, Metadata trailers) {
        boolean cancelled = status.getCode() == Status.Code.CANCELLED;
        if (cancelled && streamsContext.isCancelled()) {
            first.abandoned();
        } else {
            first.closed(new CloseStatus(status, trailers));
        }
        Status told = cancelled
                        && !callersContext.isCancelled()
                        && streamsContext.cancellationCause() instanceof CallTimeoutException timeout
                ? CloseStatus.of(timeout).status()
                : status;
        streamsContext.close();
        if (claimClose()) {
            callersContext.run(() -> caller.onClose(told, trailers));
        }
    }

    private void tell(Runnable event) {
        if (!closed.get()) {
            callersContext.run(event);
        }
    }
}
