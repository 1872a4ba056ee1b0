package dev.fusebox.controlplane.editing.override;

import dev.fusebox.controlplane.platform.api.Confirmation;
import dev.fusebox.controlplane.platform.api.Confirmation.Risk;
import dev.fusebox.internal.policy.OverrideAction;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Questions an order that would weaken another, have no effect, or stop more than one dependency. A change is questioned
 * only for what it makes worse, so that nobody is asked the same thing twice.
 */
@Singleton
class OverrideRisks {
    private final Rankings rankings;
    private final WideForceOpens wideForceOpens;
    private final Confirmation confirmation;

    OverrideRisks(Rankings rankings, WideForceOpens wideForceOpens, Confirmation confirmation) {
        this.rankings = rankings;
        this.wideForceOpens = wideForceOpens;
        this.confirmation = confirmation;
    }

    /** Returns how the order will stand. The active ones include {@code before}, which is null for a new order. */
    OverrideStanding question(@Nullable OverrideOrder before, OverrideOrder order, List<OverrideOrder> active) {
        RankedOverrides ranked = rankings.of(Stream.concat(
                        Stream.of(order),
                        active.stream().filter(other -> !other.id().equals(order.id())))
                .toList());
        List<Risk> risks = new ArrayList<>();
        List<OverrideOrder> weakenedAlready =
                before == null ? List.of() : rankings.of(active).weakenedBy(before);
        for (OverrideOrder other : ranked.weakenedBy(order)) {
            if (!weakenedAlready.contains(other) || weakensFurther(before, order, other)) {
                risks.add(new Risk(key("weakens", other), weakening(order, other, ranked)));
            }
        }
        for (RankedOverrides.Lift lift : ranked.liftsOnOlderAgents(order)) {
            if (lift.partial().equals(order) && weakensFurther(before, order, lift.full())) {
                risks.add(new Risk(key("lifts on older agents", lift.full()), lift.sentence()));
            }
        }
        if (before == null || before.share() != order.share()) {
            ranked.outrankingWholly(order)
                    .ifPresent(winner -> risks.add(new Risk(key("outranked by", winner), noEffect(order, winner))));
        }
        if ((order.action() == OverrideAction.FORCE_OPEN || order.action().isDrill())
                && (before == null
                        || order.share() > before.share()
                        || end(order).isAfter(end(before)))) {
            wideForceOpens
                    .describe(order, ranked.reach(order.scope()))
                    .ifPresent(sentence -> risks.add(new Risk("stops " + OverrideWording.describe(order), sentence)));
        }
        confirmation.require(risks);
        return ranked.standingOf(order);
    }

    /** Whether it rejects less than it did, or now goes on for more of the other's time. */
    private static boolean weakensFurther(@Nullable OverrideOrder before, OverrideOrder order, OverrideOrder other) {
        return before == null
                || order.share() < before.share()
                || (end(order).isAfter(end(before)) && end(other).isAfter(end(before)));
    }

    private static String weakening(OverrideOrder order, OverrideOrder other, RankedOverrides ranked) {
        String outcome = order.action() == OverrideAction.FORCE_CLOSE
                ? "would flow"
                : order.share() == 100
                        ? "would be rejected"
                        : "would flow, but for " + OverrideWording.percent(order.share());
        return "This would weaken the %s: calls to %s %s."
                .formatted(
                        OverrideWording.attribute(other),
                        OverrideWording.describe(ranked.overlap(order, other)),
                        outcome);
    }

    private static String noEffect(OverrideOrder order, OverrideOrder winner) {
        String why = order.share() < 100 && winner.share() == 100 ? " A partial override never lifts a full one." : "";
        return "This has no effect while the %s lasts.%s".formatted(OverrideWording.attribute(winner), why);
    }

    private static String key(String kind, OverrideOrder other) {
        return kind + " " + other.id() + " " + other.share();
    }

    private static Instant end(OverrideOrder order) {
        return Objects.requireNonNullElse(order.expiresAt(), Instant.MAX);
    }
}
