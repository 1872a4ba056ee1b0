package dev.fusebox;

import java.util.Optional;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** How the agent stands with the control plane at one moment. Immutable. Calls work in every state. */
@NullMarked
public final class LinkStatus {
    /** The state of the link. */
    public enum State {
        /** No control plane is configured. */
        STANDALONE,
        /** Trying to connect, for the first time or again. */
        CONNECTING,
        CONNECTED,
        /** The agent has been closed. */
        CLOSED
    }

    private final State state;
    private final @Nullable String problem;

    public LinkStatus(State state, @Nullable String problem) {
        this.state = state;
        this.problem = problem;
    }

    public State state() {
        return state;
    }

    /** Why the last attempt to connect failed, or the last connection ended, while it is not connected. */
    public Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    @Override
    public String toString() {
        return problem == null ? state.toString() : state + ": " + problem;
    }
}
