package dev.fusebox.internal.policy;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Which force overrides outrank which. An agent picks the strongest for one endpoint; this answers for whole scopes, with
 * the same {@linkplain ForceOverride#WEAKEST_FIRST order}. Overrides with the same effect are not rivals. Immutable.
 */
public final class OverrideRanking {
    private final List<ForceOverride> strongestFirst;
    private final UnaryOperator<Scope> reach;

    /** The reach of a scope is the scope itself, or a narrower one if more is known, such as the service of its instance. */
    public OverrideRanking(Collection<ForceOverride> overrides, UnaryOperator<Scope> reach) {
        this.strongestFirst = overrides.stream()
                .sorted(ForceOverride.WEAKEST_FIRST.reversed())
                .toList();
        this.reach = reach;
    }

    /** The rival that takes every call from this override, if there is one. */
    public Optional<ForceOverride> outrankingWholly(ForceOverride override) {
        Scope scope = reach.apply(override.scope());
        return strongerThan(override)
                .filter(other -> reach.apply(other.scope()).covers(scope))
                .findFirst()
                .filter(winner -> !winner.hasSameEffectAs(override));
    }

    /** The rivals that take some or all of its calls, strongest first. */
    public Stream<ForceOverride> outranking(ForceOverride override) {
        return strongerThan(override)
                .filter(rival -> !rival.hasSameEffectAs(override) && decidesPartOf(rival, override.scope()));
    }

    /** The overrides that get less than they ask for because of this one. */
    public Stream<ForceOverride> weakenedBy(ForceOverride override) {
        return strongestFirst.stream()
                .dropWhile(other -> !other.equals(override))
                .filter(other -> override.fallsShortOf(other) && decidesPartOf(override, other.scope()));
    }

    /** Whether the override is the strongest for some call in the scope. */
    public boolean decidesPartOf(ForceOverride override, Scope scope) {
        return overlap(override.scope(), scope)
                .filter(shared -> strongerThan(override)
                        .noneMatch(other -> reach.apply(other.scope()).covers(shared)))
                .isPresent();
    }

    public Optional<Scope> overlap(Scope one, Scope other) {
        return reach.apply(one).overlap(reach.apply(other));
    }

    private Stream<ForceOverride> strongerThan(ForceOverride override) {
        return strongestFirst.stream().takeWhile(other -> !other.equals(override));
    }
}
