package dev.fusebox.grpc;

import dev.fusebox.BulkheadFullException;
import dev.fusebox.CallRejectedException;
import dev.fusebox.CallTimeoutException;
import dev.fusebox.RateLimitedException;
import dev.fusebox.Verdict;
import io.grpc.Metadata;
import io.grpc.Status;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;

/** How a call closed. */
record CloseStatus(Status status, Metadata trailers) {
    private static final Metadata.Key<String> PUSHBACK =
            Metadata.Key.of("grpc-retry-pushback-ms", Metadata.ASCII_STRING_MARSHALLER);

    /** As gRPC says it in Java, and in Go and C. */
    private static final Pattern OVERSIZED = Pattern.compile("exceeds maximum size|message too large|larger than max");

    /** For what the guard, and not the server, ended it with. */
    static CloseStatus of(Throwable thrown) {
        Status status = Status.fromThrowable(thrown);
        if (thrown instanceof CallRejectedException) {
            boolean exhausted = thrown instanceof BulkheadFullException || thrown instanceof RateLimitedException;
            status = exhausted ? Status.RESOURCE_EXHAUSTED : Status.UNAVAILABLE;
        } else if (thrown instanceof CallTimeoutException) {
            status = Status.DEADLINE_EXCEEDED;
        } else if (thrown instanceof CancellationException) {
            status = Status.CANCELLED;
        }
        return new CloseStatus(status.withDescription(thrown.getMessage()).withCause(thrown), new Metadata());
    }

    /** The codes that blame the request say nothing against the server. A caller's own cancellation is never judged. */
    Verdict verdict() {
        if (isOversized(status)) {
            return Verdict.IGNORED;
        }
        return switch (status.getCode()) {
            case UNAVAILABLE -> retryable();
            case RESOURCE_EXHAUSTED, DEADLINE_EXCEEDED -> retryable().asOverload();
            case UNKNOWN, INTERNAL, DATA_LOSS, CANCELLED -> Verdict.PERMANENT_FAILURE;
            default -> Verdict.SUCCESS;
        };
    }

    /** Only its words tell a message over a size limit from an overloaded server. One that is not sent cancels its call. */
    private static boolean isOversized(Status status) {
        Status own = status.getCode() == Status.Code.CANCELLED && status.getCause() != null
                ? Status.fromThrowable(status.getCause())
                : status;
        return own.getCode() == Status.Code.RESOURCE_EXHAUSTED
                && own.getDescription() != null
                && OVERSIZED.matcher(own.getDescription()).find();
    }

    /** A pushback that is no number of milliseconds means that the server wants no retry. */
    private Verdict retryable() {
        String pushback = trailers.get(PUSHBACK);
        if (pushback == null) {
            return Verdict.FAILURE;
        }
        return pushback.matches("\\d{1,10}")
                ? Verdict.retryAfter(Duration.ofMillis(Long.parseLong(pushback)))
                : Verdict.PERMANENT_FAILURE;
    }
}
