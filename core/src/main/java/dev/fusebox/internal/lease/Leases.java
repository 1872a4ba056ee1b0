package dev.fusebox.internal.lease;

import java.util.List;

/**
 * What an agent is told at one time.
 *
 * @param instances how many instances take part in any limit, for an even share of one that is left out. 0 if not said
 * @param reportAgain whether what the agent has said so far may have been lost
 */
public record Leases(List<ShareLease> shares, List<FleetVerdict> verdicts, int instances, boolean reportAgain) {}
