package dev.fusebox.internal.snapshot;

import dev.fusebox.protocol.v1.Candidate;
import dev.fusebox.protocol.v1.OverrideOrder;
import dev.fusebox.protocol.v1.Policy;
import dev.fusebox.protocol.v1.Refusal;

/** A part of a snapshot that was not understood, as the log names it and as the control plane is told. */
record Refused(String subject, Refusal message) {
    static Refused policy(Policy policy, IllegalArgumentException why) {
        return new Refused(
                "policy " + policy.getName() + " v" + policy.getVersion(),
                because(why).setPolicy(policy.getName()).build());
    }

    static Refused candidate(Candidate candidate, IllegalArgumentException why) {
        String name = candidate.getPolicy().getName();
        return new Refused(
                "the candidate of policy " + name, because(why).setPolicy(name).build());
    }

    static Refused override(OverrideOrder order, IllegalArgumentException why) {
        return new Refused(
                "override " + order.getId(),
                because(why).setOverrideId(order.getId()).build());
    }

    @Override
    public String toString() {
        return "Refusing " + subject + ": " + message.getReason();
    }

    private static Refusal.Builder because(IllegalArgumentException why) {
        return Refusal.newBuilder().setReason(String.valueOf(why.getMessage()));
    }
}
