package dev.fusebox.internal.policy;

/** A valid policy as a {@link PolicySet} holds it. It may stay serialized until an endpoint matches it. */
public interface PolicyEntry {
    String name();

    /** Exact, or a prefix ending in {@code *}. */
    String endpoint();

    VersionedPolicy load();
}
