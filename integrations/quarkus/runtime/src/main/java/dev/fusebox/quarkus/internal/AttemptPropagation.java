package dev.fusebox.quarkus.internal;

import java.util.Map;
import org.eclipse.microprofile.context.spi.ThreadContextProvider;
import org.eclipse.microprofile.context.spi.ThreadContextSnapshot;

/** Has Quarkus's context propagation carry an {@link AttemptScope} into Mutiny's callbacks and a managed executor's tasks. */
public final class AttemptPropagation implements ThreadContextProvider {
    private static final ThreadContextSnapshot NONE =
            () -> AttemptScope.current() == null ? () -> {} : AttemptScope.enter(null)::close;

    @Override
    public ThreadContextSnapshot currentContext(Map<String, String> properties) {
        AttemptScope scope = AttemptScope.current();
        return scope == null ? NONE : () -> AttemptScope.enter(scope)::close;
    }

    @Override
    public ThreadContextSnapshot clearedContext(Map<String, String> properties) {
        return NONE;
    }

    @Override
    public String getThreadContextType() {
        return "Fusebox";
    }
}
