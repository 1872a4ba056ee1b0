package dev.fusebox.controlplane.editing.revision;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Which revisions are this database's own, and what has been decided about the others. Immutable. */
public final class Lineage {
    private final RevisionIds ids;
    private final @Nullable Instant truthDeclaredAt;
    private final @Nullable Long divergedSince;

    Lineage(RevisionIds ids, @Nullable Instant truthDeclaredAt, @Nullable Long divergedSince) {
        this.ids = ids;
        this.truthDeclaredAt = truthDeclaredAt;
        this.divergedSince = divergedSince;
    }

    /** When an admin last declared this database the truth, or null. */
    public @Nullable Instant truthDeclaredAt() {
        return truthDeclaredAt;
    }

    /** The revision at which diverged agents were first seen, or null if none is known. */
    public @Nullable Long divergedSince() {
        return divergedSince;
    }

    public boolean issued(long number, String id) {
        try {
            return ids.contains(number, UUID.fromString(id));
        } catch (IllegalArgumentException notAnId) {
            return false;
        }
    }

    /**
     * Whether an agent that holds this revision must keep what it has, which at revision 0 is nothing. A declaration covers only revisions made before it,
     * so that one which comes back in a backup says nothing about what that restore has lost.
     */
    public boolean divergesFrom(long number, String id, long madeAtMillis) {
        return number > 0
                && !issued(number, id)
                && (truthDeclaredAt == null || madeAtMillis > truthDeclaredAt.toEpochMilli());
    }

    RevisionIds ids() {
        return ids;
    }
}
