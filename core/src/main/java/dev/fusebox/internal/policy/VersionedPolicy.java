package dev.fusebox.internal.policy;

import dev.fusebox.Policy;

/**
 * A policy with the version that the control plane gave it.
 *
 * @param fromFile whether it is from the defaults file. Such a policy has no version, but ranks as a pushed one
 */
public record VersionedPolicy(Policy policy, long version, boolean fromFile) implements PolicyEntry {
    /** The version of a default from code. Saved versions count from 1. */
    public static final long FROM_CODE = 0;

    public VersionedPolicy(Policy policy, long version) {
        this(policy, version, false);
    }

    @Override
    public String name() {
        return policy.name();
    }

    @Override
    public String endpoint() {
        return policy.endpoint();
    }

    @Override
    public VersionedPolicy load() {
        return this;
    }

    public Scope scope() {
        return Scope.of(policy);
    }

    public boolean isFromCode() {
        return version == FROM_CODE && !fromFile;
    }

    @Override
    public String toString() {
        if (fromFile) {
            return name() + " (from the defaults file)";
        }
        return name() + (isFromCode() ? " (from code)" : " v" + version);
    }
}
