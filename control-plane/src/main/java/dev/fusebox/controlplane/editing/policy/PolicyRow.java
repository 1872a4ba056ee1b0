package dev.fusebox.controlplane.editing.policy;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

/** A policy that exists now: which version is current, and what it matches. */
@Entity
@Immutable
@Table(name = "policy")
@SuppressWarnings("NullAway.Init")
class PolicyRow {
    @Id
    String name;

    String endpoint;

    @Nullable
    String service;

    long version;
}
