package dev.fusebox.controlplane.delivery.divergence;

import dev.fusebox.controlplane.editing.override.HeldOverrides.Held;
import dev.fusebox.controlplane.platform.api.NumberWording;
import dev.fusebox.internal.format.Choices;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;

/** Tells whoever approves an adoption what it does to overrides. */
final class OverrideSummary {
    private static final int NAMED = 10;

    private OverrideSummary() {}

    static String of(Reconstruction lost) {
        List<UUID> changed = lost.changedOverrides();
        if (changed.isEmpty()) {
            return "No override changes";
        }
        int more = changed.size() - NAMED;
        return changed.stream()
                        .limit(NAMED)
                        .map(id -> describe(lost, id))
                        .collect(Collectors.joining(", ", "This also ", ""))
                + (more > 0
                        ? ", and affects " + NumberWording.count(more, "other override") + " that GET /divergence lists"
                        : "");
    }

    /** Such as "starts force-open on ledger/* in checkout". */
    private static String describe(Reconstruction lost, UUID id) {
        String verb =
                !lost.storedOverrides.containsKey(id) ? "starts" : lost.overrides.containsKey(id) ? "changes" : "ends";
        Held order = lost.either(id);
        return "%s %s on %s in %s"
                .formatted(
                        verb,
                        Choices.word(order.action()),
                        order.endpoint(),
                        Objects.requireNonNullElse(order.scope().service(), "every service"));
    }
}
