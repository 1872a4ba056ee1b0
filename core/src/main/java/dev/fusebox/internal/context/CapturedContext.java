package dev.fusebox.internal.context;

import dev.fusebox.spi.ContextPropagator;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;

/** What the propagators captured as a call started. Nothing that they throw can keep a task from running once. */
public final class CapturedContext {
    private static final System.Logger LOG = System.getLogger("dev.fusebox");
    /** One that fails tends to fail on every call. */
    private static final AtomicBoolean WARNED = new AtomicBoolean();

    private final List<UnaryOperator<Runnable>> wrappers;

    private CapturedContext(List<UnaryOperator<Runnable>> wrappers) {
        this.wrappers = wrappers;
    }

    public static CapturedContext capture(List<ContextPropagator> propagators) {
        List<UnaryOperator<Runnable>> wrappers = new ArrayList<>(propagators.size());
        for (ContextPropagator propagator : propagators) {
            try {
                wrappers.add(propagator.capture());
            } catch (Throwable t) {
                complain(t);
            }
        }
        return new CapturedContext(wrappers);
    }

    /** Whether any of them says that a call must stay on the current thread. */
    public static boolean pinsToThread(List<ContextPropagator> propagators) {
        for (ContextPropagator propagator : propagators) {
            try {
                if (propagator.pinsToThread()) {
                    return true;
                }
            } catch (Throwable t) {
                complain(t);
            }
        }
        return false;
    }

    /** The task must not throw. */
    public void run(Runnable task) {
        run(0, task);
    }

    private void run(int index, Runnable task) {
        if (index == wrappers.size()) {
            task.run();
            return;
        }
        AtomicBoolean started = new AtomicBoolean();
        Runnable once = () -> {
            if (!started.getAndSet(true)) {
                run(index + 1, task);
            }
        };
        try {
            wrappers.get(index).apply(once).run();
        } catch (Throwable t) {
            complain(t);
        }
        once.run();
    }

    private static void complain(Throwable cause) {
        Level level = WARNED.getAndSet(true) ? Level.DEBUG : Level.WARNING;
        LOG.log(level, "A context propagator failed, so a call goes on without its context", cause);
    }
}
