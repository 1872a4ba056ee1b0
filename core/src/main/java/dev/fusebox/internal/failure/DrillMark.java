package dev.fusebox.internal.failure;

import org.jspecify.annotations.Nullable;

/**
 * Is added, as suppressed, to an exception that a drill has caused. It tells whoever reads the trace so. It also lets the guards around
 * the drilled one know, so that their failures page nobody and their fallbacks are credited.
 */
public final class DrillMark extends RuntimeException {
    private static final long serialVersionUID = 1;

    private transient @Nullable Runnable onFallback;

    private DrillMark() {
        super("A drill has caused this failure", null, false, false);
    }

    /** The exception must be one of Fusebox's own making, and so belong to one call. */
    public static DrillMark add(Throwable thrown) {
        DrillMark mark = find(thrown);
        if (mark == null) {
            mark = new DrillMark();
            thrown.addSuppressed(mark);
        }
        return mark;
    }

    /** Whether a drill has caused it: by a failure, by a delay that led to a timeout, or by opening a breaker. */
    public static boolean isOn(@Nullable Throwable thrown) {
        return thrown != null && (find(thrown) != null || InjectedFailures.areBehind(thrown));
    }

    /** A fallback has returned in place of this failure. */
    public static void servedByFallback(Throwable failure) {
        DrillMark mark = find(failure);
        Runnable action = mark == null ? null : mark.replaceAction(null);
        if (action != null) {
            action.run();
        }
    }

    /** The action runs at most once. */
    public void whenServedByFallback(Runnable action) {
        replaceAction(action);
    }

    private synchronized @Nullable Runnable replaceAction(@Nullable Runnable action) {
        Runnable before = onFallback;
        onFallback = action;
        return before;
    }

    private static @Nullable DrillMark find(Throwable thrown) {
        for (Throwable cause : Wrappers.withCauses(thrown)) {
            for (Throwable suppressed : cause.getSuppressed()) {
                if (suppressed instanceof DrillMark mark) {
                    return mark;
                }
            }
        }
        return null;
    }
}
