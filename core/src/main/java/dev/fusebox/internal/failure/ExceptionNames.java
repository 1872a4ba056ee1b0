package dev.fusebox.internal.failure;

import dev.fusebox.InjectedFailureException;
import java.util.List;
import java.util.Set;

/** Exception classes that a policy names. They are matched by name up the hierarchy, and never loaded. */
public record ExceptionNames(Set<String> names) {
    public static final ExceptionNames NONE = new ExceptionNames(Set.of());

    public static ExceptionNames of(List<String> names) {
        return names.isEmpty() ? NONE : new ExceptionNames(Set.copyOf(names));
    }

    public boolean includes(Throwable thrown) {
        if (names.isEmpty() || thrown instanceof InjectedFailureException) {
            return false;
        }
        for (Throwable layer : Wrappers.layers(thrown)) {
            if (matches(layer)) {
                return true;
            }
        }
        return false;
    }

    private boolean matches(Throwable thrown) {
        for (Class<?> type = thrown.getClass(); type != null; type = type.getSuperclass()) {
            if (names.contains(type.getName()) || names.contains(String.valueOf(type.getCanonicalName()))) {
                return true;
            }
        }
        return false;
    }

    /** For the lists in which naming nothing means all. A drill stands for whatever they name. */
    public boolean allows(Throwable thrown) {
        return names.isEmpty() || includes(thrown) || InjectedFailures.areBehind(thrown);
    }
}
