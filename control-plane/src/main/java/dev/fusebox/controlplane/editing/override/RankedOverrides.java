package dev.fusebox.controlplane.editing.override;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.fusebox.controlplane.editing.override.OverrideStanding.OverrideState;
import dev.fusebox.controlplane.platform.api.NumberWording;
import dev.fusebox.internal.policy.ForceOverride;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.policy.OverrideRanking;
import dev.fusebox.internal.policy.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A set of overrides, and what each comes to beside the others. The ranking itself is the agents', from core. */
public final class RankedOverrides {
    private static final int MOST_NAMED = 5;

    record Instance(String service, String name) {}

    /** An older agent ranks by scope and age alone, so on it this partial order wins over this full one. */
    record Lift(OverrideOrder partial, OverrideOrder full, long instances) {
        String sentence() {
            return "On %s with an older agent, the %s lifts the %s."
                    .formatted(
                            NumberWording.count(instances, "instance"),
                            OverrideWording.describe(partial),
                            OverrideWording.describe(full));
        }
    }

    private final List<OverrideOrder> orders;
    private final Map<String, OverrideOrder> byId;
    private final Map<String, List<String>> servicesByInstance;
    private final List<Instance> olderAgents;
    private final List<ForceOverride> forces;
    private final OverrideRanking ranking;

    RankedOverrides(List<OverrideOrder> orders, List<Instance> named, List<Instance> olderAgents) {
        this.orders = orders;
        this.olderAgents = olderAgents;
        byId = orders.stream().collect(toMap(order -> order.id().toString(), order -> order, (first, twin) -> first));
        servicesByInstance = named.stream().collect(groupingBy(Instance::name, mapping(Instance::service, toList())));
        forces = orders.stream().flatMap(order -> order.asForce().stream()).toList();
        ranking = new OverrideRanking(forces, this::reach);
    }

    /** Those that apply to one circuit, in the order given. One that names an instance applies only in its service. */
    public List<OverrideOrder> matching(String service, String endpoint) {
        return orders.stream()
                .filter(order ->
                        order.scope().reachesService(service) && order.scope().matchesEndpoint(endpoint))
                .filter(order -> order.instance() == null
                        || servicesByInstance
                                .getOrDefault(order.instance(), List.of())
                                .contains(service))
                .toList();
    }

    /** Those that would win somewhere over a new, full override with this scope. */
    public List<OverrideOrder> outrankingNew(Scope scope) {
        ForceOverride newest = new ForceOverride("", OverrideAction.FORCE_OPEN, 100, scope, Long.MAX_VALUE);
        return forces.stream()
                .filter(force ->
                        ForceOverride.WEAKEST_FIRST.compare(force, newest) > 0 && ranking.decidesPartOf(force, scope))
                .map(this::orderOf)
                .toList();
    }

    /** The force-opens that match some call in this scope. */
    public List<OverrideOrder> forcingOpen(Scope scope) {
        return orders.stream()
                .filter(order -> order.action() == OverrideAction.FORCE_OPEN
                        && ranking.overlap(order.scope(), scope).isPresent())
                .toList();
    }

    OverrideStanding standingOf(OverrideOrder order) {
        ForceOverride force = order.asForce().orElse(null);
        if (force == null) {
            return order.action().isDrill() ? standingOfDrill(order) : OverrideStanding.IN_FORCE;
        }
        Optional<ForceOverride> winner = ranking.outrankingWholly(force);
        List<UUID> rivals = new ArrayList<>();
        List<String> sentences = new ArrayList<>();
        for (ForceOverride rival : winner.map(Stream::of)
                .orElseGet(() -> ranking.outranking(force).limit(MOST_NAMED))
                .toList()) {
            rivals.add(orderOf(rival).id());
            sentences.add("The " + OverrideWording.describe(orderOf(rival))
                    + (winner.isPresent() ? " takes all its calls." : " takes some of its calls."));
        }
        List<Lift> lifts = liftsOnOlderAgents(order);
        lifts.forEach(lift -> sentences.add(lift.sentence()));
        if (sentences.isEmpty()) {
            return OverrideStanding.IN_FORCE;
        }
        boolean winsOnOlderAgents = !force.isFull() && !lifts.isEmpty();
        return new OverrideStanding(
                winner.isPresent() && !winsOnOlderAgents ? OverrideState.OUTRANKED : OverrideState.PARTLY_OUTRANKED,
                rivals,
                String.join(" ", sentences));
    }

    Optional<OverrideOrder> outrankingWholly(OverrideOrder order) {
        return order.asForce().flatMap(ranking::outrankingWholly).map(this::orderOf);
    }

    List<OverrideOrder> weakenedBy(OverrideOrder order) {
        return order.asForce().stream()
                .flatMap(ranking::weakenedBy)
                .map(this::orderOf)
                .toList();
    }

    /** The calls that both match. */
    Scope overlap(OverrideOrder one, OverrideOrder other) {
        return ranking.overlap(one.scope(), other.scope()).orElseThrow();
    }

    /** Those in which this order is either of the two. */
    List<Lift> liftsOnOlderAgents(OverrideOrder order) {
        ForceOverride own = order.asForce().orElse(null);
        if (own == null || olderAgents.isEmpty()) {
            return List.of();
        }
        return forces.stream()
                .filter(other -> other.isFull() != own.isFull())
                .flatMap(other -> (own.isFull() ? lift(other, own) : lift(own, other)).stream())
                .limit(MOST_NAMED)
                .toList();
    }

    /** A scope that names only an instance reaches only that instance's service. */
    Scope reach(Scope scope) {
        if (scope.service() != null || scope.instance() == null) {
            return scope;
        }
        List<String> services = servicesByInstance.getOrDefault(scope.instance(), List.of());
        return services.size() == 1 ? new Scope(scope.endpoint(), services.get(0), scope.instance()) : scope;
    }

    /** A call that a force-open rejects never reaches a drill. */
    private OverrideStanding standingOfDrill(OverrideOrder drill) {
        List<OverrideOrder> above = forcingOpen(drill.scope()).stream()
                .filter(order -> ranking.decidesPartOf(order.asForce().orElseThrow(), drill.scope()))
                .limit(MOST_NAMED)
                .toList();
        if (above.isEmpty()) {
            return OverrideStanding.IN_FORCE;
        }
        boolean wholly = above.stream()
                        .anyMatch(order ->
                                order.share() == 100 && reach(order.scope()).covers(reach(drill.scope())))
                && forces.stream()
                        .noneMatch(
                                force -> force.rejectedPercent() == 0 && ranking.decidesPartOf(force, drill.scope()));
        return new OverrideStanding(
                wholly ? OverrideState.OUTRANKED : OverrideState.PARTLY_OUTRANKED,
                above.stream().map(OverrideOrder::id).toList(),
                above.stream()
                        .map(order -> "The " + OverrideWording.describe(order) + " rejects calls before they reach it.")
                        .collect(Collectors.joining(" ")));
    }

    private Optional<Lift> lift(ForceOverride partial, ForceOverride full) {
        if (ForceOverride.BY_SCOPE_AND_AGE.compare(partial, full) < 0) {
            return Optional.empty();
        }
        return ranking.overlap(partial.scope(), full.scope())
                .map(shared -> olderAgents.stream()
                        .filter(agent -> shared.reaches(agent.service(), agent.name()))
                        .count())
                .filter(instances -> instances > 0)
                .map(instances -> new Lift(orderOf(partial), orderOf(full), instances));
    }

    private OverrideOrder orderOf(ForceOverride force) {
        return Objects.requireNonNull(byId.get(force.id()));
    }
}
