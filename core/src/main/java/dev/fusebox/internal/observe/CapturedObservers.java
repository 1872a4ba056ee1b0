package dev.fusebox.internal.observe;

import dev.fusebox.spi.CallEvent;
import dev.fusebox.spi.CallObserver;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes one consumer of what the observers capture. Nothing that one of them throws reaches the call or the others. */
final class CapturedObservers {
    private static final System.Logger LOG = System.getLogger("dev.fusebox");

    /** One that fails tends to fail on every call. */
    private static final AtomicBoolean WARNED = new AtomicBoolean();

    private CapturedObservers() {}

    /** Null if none wants the events, and then it has allocated nothing. */
    static @Nullable Consumer<CallEvent> capture(List<CallObserver> observers) {
        Consumer<CallEvent> all = null;
        for (int i = 0; i < observers.size(); i++) {
            try {
                Consumer<CallEvent> one = observers.get(i).capture();
                if (one != null) {
                    all = all == null ? contained(one) : all.andThen(contained(one));
                }
            } catch (Throwable t) {
                complain(t);
            }
        }
        return all;
    }

    private static Consumer<CallEvent> contained(Consumer<CallEvent> consumer) {
        return event -> {
            try {
                consumer.accept(event);
            } catch (Throwable t) {
                complain(t);
            }
        };
    }

    private static void complain(Throwable cause) {
        Level level = WARNED.getAndSet(true) ? Level.DEBUG : Level.WARNING;
        LOG.log(level, "A call observer failed, so a call goes on without it", cause);
    }
}
