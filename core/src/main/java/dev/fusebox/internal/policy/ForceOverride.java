package dev.fusebox.internal.policy;

import java.util.Comparator;

/** A force-open or a force-close, as far as its rank depends on it. One call obeys only one of them: the strongest. */
public record ForceOverride(String id, OverrideAction action, double percent, Scope scope, long createdRevision) {

    /** The less specific first, then the older. */
    public static final Comparator<ForceOverride> BY_SCOPE_AND_AGE = Comparator.comparing(
                    ForceOverride::scope, Scope.LEAST_SPECIFIC_FIRST)
            .thenComparingLong(ForceOverride::createdRevision);

    /** How agents and the server rank them. A partial override never lifts a full one, however specific or new it is. */
    public static final Comparator<ForceOverride> WEAKEST_FIRST =
            Comparator.comparing(ForceOverride::isFull).thenComparing(BY_SCOPE_AND_AGE);

    /** Whether it decides every call that it matches. */
    public boolean isFull() {
        return action == OverrideAction.FORCE_CLOSE || percent >= 100;
    }

    public double rejectedPercent() {
        return action == OverrideAction.FORCE_OPEN ? percent : 0;
    }

    public boolean hasSameEffectAs(ForceOverride other) {
        return rejectedPercent() == other.rejectedPercent();
    }

    /** Whether the other gets less than it asks for where this one wins. To reject more than a force-open does is no loss. */
    public boolean fallsShortOf(ForceOverride other) {
        return action != other.action || rejectedPercent() < other.rejectedPercent();
    }
}
