package dev.fusebox.controlplane.delivery.snapshot;

import dev.fusebox.internal.policy.Capabilities;
import dev.fusebox.protocol.PolicyMessages;
import dev.fusebox.protocol.v1.Policy;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes the message of a policy for an agent that may lack some of its parts. */
final class PolicyForAgent {
    private PolicyForAgent() {}

    static Policy of(Map<String, Object> definition, long version, Set<String> lacking) {
        List<String> leftOut = Capabilities.toLeaveOut(definition, lacking);
        return PolicyMessages.toMessage(Capabilities.without(definition, leftOut), version).toBuilder()
                .addAllLeftOut(leftOut)
                .build();
    }
}
