package dev.fusebox.internal.snapshot;

import dev.fusebox.protocol.v1.Candidate;
import dev.fusebox.protocol.v1.OverrideOrder;
import dev.fusebox.protocol.v1.Policy;
import dev.fusebox.protocol.v1.Refusal;

/** A part of a snapshot that was not understood, as the log names it and as the control plane is told. */
record RefusedPart(String subject, Refusal message) {
    static RefusedPart policy(Policy policy, IllegalArgumentException why) {
        return new RefusedPart(
                "policy " + policy.getName() + " v" + policy.getVersion(),
                because(why).setPolicy(policy.getName()).build());
    }

    static RefusedPart candidate(Candidate candidate, IllegalArgumentException why) {
        String name = candidate.getPolicy().getName();
        return new RefusedPart(
                "the candidate of policy " + name, because(why).setPolicy(name).build());
    }

    static RefusedPart override(OverrideOrder order, IllegalArgumentException why) {
        return new RefusedPart(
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
