package dev.fusebox.controlplane.fleet;

import dev.fusebox.controlplane.history.NewEvent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one presence has that the database may not. Writing it twice does no harm. */
record Unwritten(
        Presence presence,
        long newsCount,
        boolean isNews,
        Agent agent,
        List<Reported.State> states,
        List<NewEvent> transitions) {

    /** The time of last contact is an age, because the database's own clock judges who is reachable. */
    record Agent(
            AgentIdentity identity,
            long silentMillis,
            boolean connected,
            boolean saidGoodbye,
            Reported.@Nullable Holding holding,
            long droppedTransitions) {}
}
