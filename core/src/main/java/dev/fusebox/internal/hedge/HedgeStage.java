package dev.fusebox.internal.hedge;

import dev.fusebox.HedgePolicy;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** An endpoint's hedge section, with the budget and the measured delay that outlast every edit. Times are in nanoseconds. */
public final class HedgeStage {
    public static final long NEVER = -1;

    /** If as many calls asked for a hedge as the budget allows, it would often be empty when a really slow one did. */
    private static final double SHARE_OF_BUDGET_ASKED_FOR = 0.75;

    private final HedgeBudget budget;
    private final HedgeDelay measured;
    private final double share;
    private final long after;

    public HedgeStage(@Nullable HedgeStage old, HedgePolicy section) {
        budget = old == null ? new HedgeBudget() : old.budget;
        measured = old == null ? new HedgeDelay() : old.measured;
        share = section.extraLoadPercent() / 100;
        after = section.after().map(Duration::toNanos).orElse(NEVER);
    }

    public void callStarted() {
        budget.earn(share);
    }

    /** {@link #NEVER} until enough calls have been measured. */
    public long delay() {
        return after == NEVER ? measured.nanos() : after;
    }

    /** A first attempt has succeeded, timed out or been beaten after this long. */
    public void took(long nanos) {
        measured.add(nanos, share * SHARE_OF_BUDGET_ASKED_FOR);
    }

    public boolean trySpend() {
        return budget.trySpend();
    }

    /** For a hedge that could not start after all. */
    public void refund() {
        budget.refund();
    }
}
