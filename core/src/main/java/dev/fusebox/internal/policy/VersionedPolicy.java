package dev.fusebox.internal.policy;

import dev.fusebox.Policy;

/** A policy with the version that the control plane gave it. */
public record VersionedPolicy(Policy policy, long version) {
    /** The version of a default from code. Saved versions count from 1. */
    public static final long FROM_CODE = 0;

    public String name() {
        return policy.name();
    }

    public Scope scope() {
        return Scope.of(policy);
    }

    @Override
    public String toString() {
        return name() + (version == FROM_CODE ? " (from code)" : " v" + version);
    }
}
