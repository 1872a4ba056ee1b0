package dev.fusebox.controlplane.reporting.fleet;

import dev.fusebox.controlplane.reporting.history.NewEvent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one session has that the database may not. Writing it twice does no harm.
 *
 * @param endpoints all of them, or null if none has changed but for its breaker's state
 * @param troubles all of them, or null if none has changed
 * @param transitionsThrough the highest number that these account for
 */
record PendingWrite(
        AgentSession session,
        Agent agent,
        @Nullable List<ReportConverter.Endpoint> endpoints,
        @Nullable List<ReportConverter.Trouble> troubles,
        List<Transition> transitions,
        long transitionsThrough) {

    /** The time of last contact is an age, because the database's own clock judges who is reachable. */
    record Agent(
            AgentIdentity identity,
            long silentMillis,
            boolean connected,
            boolean saidGoodbye,
            @Nullable AppliedSnapshot holding,
            @Nullable LoadableClasses exceptionClasses,
            long droppedByAgent) {}

    /**
     * A transition, and what its instance's allowance made of it.
     *
     * @param event null if it is dropped
     * @param replaces the number of the transition that is dropped to make room for it, or 0
     */
    record Transition(long number, @Nullable NewEvent event, long replaces) {}
}
