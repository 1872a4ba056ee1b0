package dev.fusebox.spi;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hears what Fusebox does to single calls, so that a tracer can show it. It must be thread-safe. If it throws, that is logged, and the
 * call goes on.
 *
 * <pre>{@code
 * CallObserver observer = () -> {
 *     String request = REQUEST_ID.get();
 *     return event -> log.info(request + ": " + event.kind() + " at " + event.endpoint());
 * };
 * }</pre>
 */
@FunctionalInterface
public interface CallObserver {
    /**
     * Runs on the caller's thread, and returns what is to get the call's events, or null if nobody wants them. It may be asked more than
     * once for a call. A call that stays on its caller's thread asks only when it has something to tell, and any other as it starts.
     *
     * <p>An event comes before the caller gets the call's outcome, on whichever thread works on the call. The call waits meanwhile, so
     * the consumer must be quick.
     */
    @Nullable
    Consumer<CallEvent> capture();
}
