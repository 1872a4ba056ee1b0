package dev.fusebox.internal.context;

import dev.fusebox.spi.ContextPropagator;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** An engine's context propagators. Nothing that one of them throws reaches a call. Thread-safe. */
@SuppressWarnings("ReferenceEquality") // A usual value is one object.
public final class Propagators {
    private final ContextPropagator[] all;
    private final ContextPropagator[] mayPin;
    /** The latest context in which each of them found its {@link UsualValue}. It holds nothing of any call's, and is used again. */
    private volatile CapturedContext usual;

    public Propagators(List<ContextPropagator> all) {
        this.all = all.toArray(ContextPropagator[]::new);
        this.mayPin = all.stream().filter(one -> !(one instanceof ThreadValue)).toArray(ContextPropagator[]::new);
        this.usual = CapturedContext.blank(this.all.length);
    }

    public CapturedContext capture() {
        CapturedContext known = usual;
        CapturedContext captured = known;
        boolean allUsual = true;
        for (int i = 0; i < all.length; i++) {
            UnaryOperator<Runnable> wrapper = captureOne(all[i]);
            allUsual &= wrapper instanceof UsualValue;
            if (wrapper != known.wrappers[i]) {
                captured = captured == known ? known.copy() : captured;
                captured.wrappers[i] = wrapper;
            }
        }
        if (allUsual && captured != known) {
            usual = captured;
        }
        return captured;
    }

    /**
     * Runs the rest of a call in its context. Where both the call and this thread have only usual values, there is nothing to set
     * beforehand.
     */
    public void resume(CapturedContext context, Runnable task) {
        if (context == usual && isUsualHere(context)) {
            task.run();
            restoreUsual();
        } else {
            context.run(task);
        }
    }

    /** Whether any of them says that a call must stay on the current thread. */
    public boolean pinToThread() {
        for (ContextPropagator propagator : mayPin) {
            try {
                if (propagator.pinsToThread()) {
                    return true;
                }
            } catch (Throwable t) {
                CapturedContext.complain(t);
            }
        }
        return false;
    }

    private boolean isUsualHere(CapturedContext known) {
        for (int i = 0; i < all.length; i++) {
            if (captureOne(all[i]) != known.wrappers[i]) {
                return false;
            }
        }
        return true;
    }

    private void restoreUsual() {
        for (ContextPropagator propagator : all) {
            try {
                if (propagator instanceof ThreadValue<?> value) {
                    value.restoreUsual();
                }
            } catch (Throwable t) {
                CapturedContext.complain(t);
            }
        }
    }

    private static UnaryOperator<Runnable> captureOne(ContextPropagator propagator) {
        try {
            return Objects.requireNonNull(propagator.capture(), "A propagator has captured null");
        } catch (Throwable t) {
            CapturedContext.complain(t);
            return UsualValue.NOTHING;
        }
    }
}
