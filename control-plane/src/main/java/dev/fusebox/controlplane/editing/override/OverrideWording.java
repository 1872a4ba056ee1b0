package dev.fusebox.controlplane.editing.override;

import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.policy.Scope;
import java.math.BigDecimal;
import java.util.Objects;

/** Overrides in sentences, worded as the dashboard words them. */
final class OverrideWording {
    private OverrideWording() {}

    /** As in "25% force-open on payments/* for all services". */
    static String describe(OverrideOrder order) {
        String share = order.share() == 100 ? "" : percent(order.share()) + " ";
        return share + Choices.word(order.action()) + " on " + describe(order.scope());
    }

    /** The same, with who ordered it and why. */
    static String attribute(OverrideOrder order) {
        return describe(order)
                + (order.held() ? " (held by diverged agents)" : " (" + order.author() + ": “" + order.reason() + "”)");
    }

    static String describe(Scope scope) {
        return scope.endpoint() + " for " + callers(scope);
    }

    static String callers(Scope scope) {
        return (scope.instance() == null ? "" : "instance " + scope.instance() + " of ")
                + Objects.requireNonNullElse(scope.service(), "all services");
    }

    static String percent(double share) {
        return BigDecimal.valueOf(share).stripTrailingZeros().toPlainString() + "%";
    }
}
