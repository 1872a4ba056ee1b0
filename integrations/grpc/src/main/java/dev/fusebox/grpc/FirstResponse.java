package dev.fusebox.grpc;

import dev.fusebox.Verdict;
import dev.fusebox.spi.AttemptContext;
import dev.fusebox.spi.BodyWatch;
import io.grpc.ClientStreamTracer;
import io.grpc.Metadata;
import io.grpc.Status;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The guarded part of a stream, which ends with the server's first response. Thread-safe.
 *
 * <p>A server owes no response while its client is still sending. Such a stream's attempt therefore ends once it is on a
 * connection, and a {@link BodyWatch} takes over: it hears of a failure, and times the wait after the client's last message.
 */
final class FirstResponse {
    private final CompletableFuture<CloseStatus> stage = new CompletableFuture<>();
    private final AttemptContext attempt;
    private final Consumer<Throwable> abort;
    private @Nullable BodyWatch watch;
    private boolean sending;
    private boolean over;

    /** @param abort ends the stream for this cause */
    FirstResponse(AttemptContext attempt, boolean clientStreams, Consumer<Throwable> abort) {
        this.attempt = attempt;
        this.sending = clientStreams;
        this.abort = abort;
    }

    CompletableFuture<CloseStatus> stage() {
        return stage;
    }

    /** The listener is told only when the caller's executor runs, which for a blocking stub is when it next reads. */
    ClientStreamTracer tracer() {
        return new ClientStreamTracer() {
            @Override
            public void outboundHeaders() {
                connected();
            }

            @Override
            public void inboundHeaders() {
                responded();
            }
        };
    }

    void connected() {
        synchronized (this) {
            if (!sending || over || watch != null) {
                return;
            }
            watch = attempt.watchBody(this::stalled);
        }
        stage.complete(new CloseStatus(Status.OK, new Metadata()));
    }

    synchronized void sentAll() {
        sending = false;
        if (watch != null && !over) {
            watch.waiting();
        }
    }

    void responded() {
        closed(new CloseStatus(Status.OK, new Metadata()));
    }

    /** The caller or the guard has ended it, which says nothing more of the server. */
    void abandoned() {
        end(new CloseStatus(Status.CANCELLED, new Metadata()), true);
    }

    void closed(CloseStatus ending) {
        end(ending, false);
    }

    private void end(CloseStatus ending, boolean abandoned) {
        BodyWatch watched;
        synchronized (this) {
            if (over) {
                return;
            }
            over = true;
            watched = watch;
        }
        Verdict verdict = abandoned ? Verdict.IGNORED : ending.verdict();
        if (watched == null) {
            if (abandoned) {
                attempt.abandon();
            }
            stage.complete(ending);
        } else if (verdict.equals(Verdict.SUCCESS) || verdict.equals(Verdict.IGNORED)) {
            watched.ended();
        } else {
            watched.failed(ending.status().asRuntimeException(ending.trailers()));
        }
    }

    private void stalled() {
        BodyWatch watched;
        synchronized (this) {
            watched = watch;
        }
        if (watched != null) {
            abort.accept(watched.timeoutException());
        }
    }
}
