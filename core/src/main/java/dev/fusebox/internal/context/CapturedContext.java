package dev.fusebox.internal.context;

import java.lang.System.Logger.Level;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;

/** What the propagators captured as a call started. Nothing that they throw can keep a task from running once. */
public final class CapturedContext {
    private static final System.Logger LOG = System.getLogger("dev.fusebox");
    /** One that fails tends to fail on every call. */
    private static final AtomicBoolean WARNED = new AtomicBoolean();

    /** One for each propagator. They are written only while {@link Propagators} captures them. */
    final UnaryOperator<Runnable>[] wrappers;

    private CapturedContext(UnaryOperator<Runnable>[] wrappers) {
        this.wrappers = wrappers;
    }

    @SuppressWarnings("unchecked")
    static CapturedContext blank(int propagators) {
        UnaryOperator<Runnable>[] wrappers = (UnaryOperator<Runnable>[]) new UnaryOperator<?>[propagators];
        Arrays.fill(wrappers, UsualValue.NOTHING);
        return new CapturedContext(wrappers);
    }

    CapturedContext copy() {
        return new CapturedContext(wrappers.clone());
    }

    /** The task must not throw. */
    public void run(Runnable task) {
        run(0, task);
    }

    private void run(int index, Runnable task) {
        if (index == wrappers.length) {
            task.run();
            return;
        }
        Runnable rest = new Rest(index + 1, task);
        try {
            wrappers[index].apply(rest).run();
        } catch (Throwable t) {
            complain(t);
        }
        rest.run();
    }

    /** The task inside the wrappers from an index on. The flag says that it has started, so that it runs once. */
    @SuppressWarnings("serial")
    private final class Rest extends AtomicBoolean implements Runnable {
        private final int index;
        private final Runnable task;

        Rest(int index, Runnable task) {
            this.index = index;
            this.task = task;
        }

        @Override
        public void run() {
            if (!getPlain() && compareAndSet(false, true)) {
                CapturedContext.this.run(index, task);
            }
        }
    }

    static void complain(Throwable cause) {
        Level level = WARNED.getAndSet(true) ? Level.DEBUG : Level.WARNING;
        LOG.log(level, "A context propagator failed, so a call goes on without its context", cause);
    }
}
