package dev.fusebox.controlplane.revision;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Which revisions are this database's own, and what has been decided about the others. Immutable.
 *
 * @param ids of every revision, by number
 * @param truthDeclaredAt when an admin last declared this database the truth, or null
 * @param divergedSince the revision at which diverged agents were first seen, or null if none is known
 */
public record Lineage(
        List<UUID> ids,
        @Nullable Instant truthDeclaredAt,
        @Nullable Long divergedSince) {

    public boolean issued(long number, String id) {
        return number >= 0
                && number < ids.size()
                && ids.get((int) number).toString().equals(id);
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
}
