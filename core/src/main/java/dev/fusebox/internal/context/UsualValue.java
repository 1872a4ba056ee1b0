package dev.fusebox.internal.context;

import java.util.function.UnaryOperator;

/** The wrapper for what a thread usually holds, such as no value at all. It is made once, so a call that captures it allocates nothing. */
public final class UsualValue implements UnaryOperator<Runnable> {
    /** For a propagator that carries nothing. */
    public static final UsualValue NOTHING = new UsualValue(task -> task);

    private final UnaryOperator<Runnable> wrapper;

    public UsualValue(UnaryOperator<Runnable> wrapper) {
        this.wrapper = wrapper;
    }

    @Override
    public Runnable apply(Runnable task) {
        return wrapper.apply(task);
    }
}
