package dev.fusebox.grpc;

import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.AttemptContext;
import io.grpc.Attributes;
import io.grpc.ClientCall;
import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.Status;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds back what the caller does while it waits for a turn or a permit, and then passes everything through. The attempt's
 * deadline is not sent, since it would end the whole stream. A timeout cancels the stream's context, which unlike the call may
 * be done while the caller is sending.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The callbacks handle both outcomes.
final class StreamCall<Q, R> extends ClientCall<Q, R> {
    private final AdapterGuard guard;
    private final Dialer<Q, R> dialer;
    private final Deque<Consumer<ClientCall<Q, R>>> held = new ArrayDeque<>();

    /** Whoever sets it tells the listener of the end: the real call, or else the guard's refusal. */
    private final AtomicBoolean claimed = new AtomicBoolean();

    /** How it ended, if that was before the guard had done with it. */
    private final CompletableFuture<CloseStatus> givenUp = new CompletableFuture<>();

    private volatile @Nullable ClientCall<Q, R> live;
    private volatile @Nullable FirstResponse first;
    private volatile Context.@Nullable CancellableContext streamsContext;
    private boolean refused;

    StreamCall(AdapterGuard guard, Dialer<Q, R> dialer) {
        this.guard = guard;
        this.dialer = dialer;
    }

    @Override
    public void start(Listener<R> listener, Metadata headers) {
        CompletableFuture<Boolean> guarded = new CompletableFuture<>();
        // The listener runs on the caller's executor, which a caller that has left no longer serves.
        dialer.whenCallerGivesUp(guarded, givenUp::complete);
        if (givenUp.isDone()) {
            guarded.complete(true);
            refuse(listener, givenUp.join());
            return;
        }
        CompletableFuture<CloseStatus> call = guard.runAsync(attempt -> open(attempt, listener, headers), null);
        givenUp.thenAccept(ending -> {
            if (refuse(listener, ending)) {
                call.cancel(true);
            }
        });
        call.whenComplete((end, thrown) -> {
            guarded.complete(true);
            if (thrown != null && !refuse(listener, CloseStatus.of(thrown))) {
                abort(thrown);
            }
        });
    }

    @Override
    public void request(int count) {
        pass(call -> call.request(count));
    }

    @Override
    public void sendMessage(Q message) {
        pass(call -> call.sendMessage(message));
    }

    @Override
    public void halfClose() {
        pass(call -> {
            Objects.requireNonNull(first).sentAll();
            call.halfClose();
        });
    }

    @Override
    public void setMessageCompression(boolean enabled) {
        pass(call -> call.setMessageCompression(enabled));
    }

    @Override
    public void cancel(@Nullable String message, @Nullable Throwable cause) {
        givenUp.complete(
                new CloseStatus(Status.CANCELLED.withDescription(message).withCause(cause), new Metadata()));
        pass(call -> call.cancel(message, cause));
    }

    @Override
    public boolean isReady() {
        synchronized (held) {
            return live != null && live.isReady();
        }
    }

    @Override
    public Attributes getAttributes() {
        ClientCall<Q, R> call = live;
        return call == null ? Attributes.EMPTY : call.getAttributes();
    }

    private CompletableFuture<CloseStatus> open(AttemptContext attempt, Listener<R> listener, Metadata headers) {
        FirstResponse response =
                new FirstResponse(attempt, !dialer.method().getType().clientSendsOneMessage(), this::abort);
        Context.CancellableContext context = dialer.context().withCancellation();
        ClientCall<Q, R> call;
        try {
            call = dialer.newStream(context, response.tracer());
        } catch (RuntimeException e) {
            context.close();
            throw e;
        }
        first = response;
        streamsContext = context;
        if (!claimed.compareAndSet(false, true)) {
            context.close();
            response.abandoned();
            return response.stage();
        }
        givenUp.thenAccept(ending -> {
            if (ending.status().getCode() == Status.Code.CANCELLED) {
                response.abandoned();
            } else {
                response.closed(ending);
            }
        });
        StreamListener<R> relay = new StreamListener<>(listener, response, dialer.context(), context);
        synchronized (held) {
            // First, so that a listener which is told that it is ready finds it so.
            live = call;
            try {
                call.start(relay, headers);
            } catch (RuntimeException e) {
                // An inner interceptor has thrown, so there may be no real call to tell the listener.
                live = null;
                refused = true;
                held.clear();
                if (relay.claimClose()) {
                    CloseStatus ending = CloseStatus.of(e);
                    dialer.callBack(() -> listener.onClose(ending.status(), ending.trailers()));
                }
                throw e;
            }
            while (!held.isEmpty()) {
                held.remove().accept(call);
            }
        }
        return response.stage();
    }

    /** Returns false if the real call has begun, and so will tell the listener itself. */
    private boolean refuse(Listener<R> listener, CloseStatus ending) {
        if (!claimed.compareAndSet(false, true)) {
            return false;
        }
        synchronized (held) {
            refused = true;
            held.clear();
        }
        dialer.callBack(() -> listener.onClose(ending.status(), ending.trailers()));
        return true;
    }

    private void abort(Throwable cause) {
        FirstResponse response = first;
        Context.CancellableContext context = streamsContext;
        if (response != null && context != null) {
            response.abandoned();
            context.cancel(cause);
        }
    }

    private void pass(Consumer<ClientCall<Q, R>> step) {
        ClientCall<Q, R> call;
        synchronized (held) {
            call = held.isEmpty() ? live : null;
            if (call == null && !refused) {
                held.add(step);
            }
        }
        if (call != null) {
            step.accept(call);
        }
    }
}
