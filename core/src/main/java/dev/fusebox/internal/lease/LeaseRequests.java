package dev.fusebox.internal.lease;

import java.util.List;

/**
 * What an agent says at one time.
 *
 * @param sentAt the agent's uptime, which is greater in each
 * @param leftOut how many of its limits and circuits are over {@link LeaseTerms#MAX_IN_AGENT}
 */
public record LeaseRequests(long sentAt, List<ShareRequest> shares, List<CircuitReport> circuits, int leftOut) {}
