package dev.fusebox.controlplane.delivery.lease;

import dev.fusebox.internal.decider.Instance;
import dev.fusebox.internal.lease.LeaseRequests;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What the decider is to hear of one agent: its requests or, with none, that its stream has ended.
 *
 * @param replica the one that holds the stream
 */
record AgentNews(
        UUID replica, Instance instance, @Nullable LeaseRequests requests, long lastSentAt, boolean saidGoodbye) {}
