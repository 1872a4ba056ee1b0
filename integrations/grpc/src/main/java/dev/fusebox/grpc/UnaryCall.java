package dev.fusebox.grpc;

import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.AttemptContext;
import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps the request until it is whole, sends it in each attempt, and tells the listener only of the one that decides. */
@SuppressWarnings("FutureReturnValueIgnored") // The callbacks handle both outcomes.
final class UnaryCall<Q, R> extends ClientCall<Q, R> {
    private final AdapterGuard guard;
    private final Dialer<Q, R> dialer;
    private final List<Q> requests = new ArrayList<>();
    private final CompletableFuture<CloseStatus> ending = new CompletableFuture<>();
    private final CompletableFuture<Boolean> wanted = new CompletableFuture<>();
    private Metadata headers = new Metadata();
    private final List<Answer> answers = new CopyOnWriteArrayList<>();

    /** What one attempt has been told. */
    private final class Answer extends Listener<R> {
        private final CompletableFuture<CloseStatus> closed = new CompletableFuture<>();
        private final List<Consumer<Listener<R>>> events = new CopyOnWriteArrayList<>();
        private volatile boolean underWay = true;

        @Override
        public void onHeaders(Metadata received) {
            events.add(listener -> listener.onHeaders(received));
        }

        @Override
        public void onMessage(R message) {
            events.add(listener -> listener.onMessage(message));
        }

        @Override
        public void onClose(Status status, Metadata trailers) {
            closed.complete(new CloseStatus(status, trailers));
        }
    }

    UnaryCall(AdapterGuard guard, Dialer<Q, R> dialer) {
        this.guard = guard;
        this.dialer = dialer;
    }

    @Override
    public void start(Listener<R> listener, Metadata given) {
        headers = given;
        ending.thenAccept(end -> {
            Optional<Answer> own = answers.stream()
                    .filter(answer -> end.equals(answer.closed.getNow(null)))
                    .findAny();
            Runnable tell = () -> dialer.callBack(() -> {
                own.ifPresent(answer -> answer.events.forEach(event -> event.accept(listener)));
                listener.onClose(end.status(), end.trailers());
            });
            if (end.status().isOk()) {
                wanted.thenRun(tell);
            } else {
                tell.run();
            }
        });
    }

    @Override
    public void request(int count) {
        wanted.complete(true);
    }

    @Override
    public void sendMessage(Q message) {
        requests.add(message);
    }

    @Override
    public void halfClose() {
        // An attempt that is under way as the caller's deadline passes ends by itself, and is judged for it.
        dialer.whenCallerGivesUp(ending, end -> {
            if (answers.stream().noneMatch(answer -> answer.underWay)
                    || end.status().getCode() == Status.Code.CANCELLED) {
                ending.complete(end);
            }
        });
        if (ending.isDone()) {
            return;
        }
        CompletableFuture<CloseStatus> call = guard.runAsync(this::attempt, null);
        call.whenComplete((end, thrown) -> ending.complete(thrown == null ? end : CloseStatus.of(thrown)));
        ending.thenRun(() -> call.cancel(true));
    }

    @Override
    public void cancel(@Nullable String message, @Nullable Throwable cause) {
        ending.complete(
                new CloseStatus(Status.CANCELLED.withDescription(message).withCause(cause), new Metadata()));
        wanted.complete(true);
    }

    private CompletableFuture<CloseStatus> attempt(AttemptContext attempt) {
        ClientCall<Q, R> call = dialer.newUnaryCall(attempt);
        Answer answer = new Answer();
        answers.add(answer);
        Metadata copy = new Metadata();
        copy.merge(headers);
        call.start(answer, copy);
        // Two, as a stub asks for, so that it can find a server that sends more than one.
        call.request(2);
        requests.forEach(call::sendMessage);
        call.halfClose();
        CompletableFuture<CloseStatus> judged = new CompletableFuture<>() {
            @Override
            public boolean cancel(boolean interrupt) {
                boolean cancelled = super.cancel(interrupt);
                if (cancelled) {
                    answer.underWay = false;
                    call.cancel("The attempt timed out or was cancelled", null);
                }
                return cancelled;
            }
        };
        answer.closed.thenAccept(end -> {
            answer.underWay = false;
            if (end.status().getCode() == Status.Code.CANCELLED
                    && (ending.isDone() || dialer.context().isCancelled())) {
                attempt.abandon();
            } else if (dialer.callerHasGivenUp()) {
                attempt.forbidRetry();
            }
            judged.complete(end);
        });
        return judged;
    }
}
