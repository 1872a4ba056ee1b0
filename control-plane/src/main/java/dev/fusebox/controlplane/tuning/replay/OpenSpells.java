package dev.fusebox.controlplane.tuning.replay;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The times for which one instance was not closed. */
final class OpenSpells {
    private final Instant origin;
    private final List<Replay.OpenSpell> spells = new ArrayList<>();
    private boolean open;

    OpenSpells(Instant origin) {
        this.origin = origin;
    }

    /** Returns whether it was closed until now. */
    boolean begin(long now) {
        if (open) {
            return false;
        }
        open = true;
        spells.add(new Replay.OpenSpell(origin.plusNanos(now), null));
        return true;
    }

    void end(long now) {
        if (open) {
            open = false;
            spells.add(new Replay.OpenSpell(spells.remove(spells.size() - 1).since(), origin.plusNanos(now)));
        }
    }

    boolean isOpen() {
        return open;
    }

    /** The last has no end if the breaker is still not closed. */
    List<Replay.OpenSpell> all() {
        return spells;
    }
}
