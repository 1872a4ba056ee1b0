package dev.fusebox.internal.lease;

/**
 * The times and limits that agents and the decider must agree on. They are part of the protocol, so none can change.
 *
 * <p>Why a fleet's limit holds. A turn belongs to one instance at a time, and goes to another only once it has been unused for a
 * whole span. An instance that hears nothing first drops to its fallback share, if it has more. If it has less, it grows to that
 * share only after {@link #growsAfter}. By then the decider has found it silent and made room, or else every other lease has
 * lapsed too, and in both cases a whole span has passed since.
 */
public final class LeaseTerms {
    /** The part of a share that is above the fallback is good for this long, from when the request was sent. */
    public static final long SHARE_LASTS = 4000;

    /** A verdict is good for this long, and is sent again three times in that time. */
    public static final long VERDICT_LASTS = 6000;

    /** An instance that has made a call within this time is active. While it has calls, it reports more often than that. */
    public static final long ACTIVE_FOR = 300_000;

    /** How many limits, and circuits, with {@code scope: fleet} one agent takes part in together. */
    public static final int MAX_IN_AGENT = 1000;

    /** How many of them one control plane decides. */
    public static final int MAX_IN_FLEET = 10_000;

    /** Allows for clocks that run at different rates. */
    public static final long MARGIN = 500;

    private LeaseTerms() {}

    /** A lease is relaxed while the instance uses little of a share that is within its fallback, and so cannot lapse. */
    public static long renewAfter(boolean relaxed) {
        return relaxed ? 10_000 : 1000;
    }

    /** From a lease being issued until its holder counts as silent, unless it has confirmed a later one. */
    public static long silentAfter(boolean relaxed) {
        return 2 * renewAfter(relaxed) + 2000;
    }

    /** From a lease being received until its holder may grow to its fallback share, unless it has received another. */
    public static long growsAfter(boolean relaxed, long per) {
        return silentAfter(relaxed) + SHARE_LASTS + 2 * MARGIN + span(per);
    }

    /** No instance says that it wants more than a hundred million calls a second. */
    public static int mostWanted(long per) {
        return (int) Math.min(Integer.MAX_VALUE, 100_000 * per);
    }

    /** The longest that {@code per} can last, on any instance's clock. */
    public static long span(long per) {
        return per + per / 100;
    }
}
