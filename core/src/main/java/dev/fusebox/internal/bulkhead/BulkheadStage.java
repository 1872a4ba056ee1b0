package dev.fusebox.internal.bulkhead;

import dev.fusebox.BulkheadFullException;
import dev.fusebox.BulkheadPolicy;
import dev.fusebox.internal.adaptive.AdaptiveLimit;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.time.Environment;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** An endpoint's bulkhead, or the lack of one. Each change makes a new stage, which takes over the slots of the one before. */
public final class BulkheadStage {
    private static final int ISOLATED_WITHOUT_BULKHEAD = 64;

    /** Every attempt of the endpoint holds one of these slots. It is also the bulkhead, unless that is shared or absent. */
    public final Bulkhead own;

    /** In nanoseconds. */
    public final long maxWait;

    /** Null unless the limit finds its own level. */
    public final @Nullable AdaptiveLimit adaptive;

    /** The endpoint's own or a shared one, or null with no section. */
    private final @Nullable Bulkhead limiting;

    /** What limits isolated calls when there is no section. Few endpoints ever need it. */
    private final AtomicReference<@Nullable Bulkhead> isolation;

    private final String endpoint;
    private final @Nullable Sourced<BulkheadPolicy> section;
    /** Made by the first rejection. A race only makes it twice. */
    private @Nullable String message;

    public BulkheadStage(
            @Nullable BulkheadStage old,
            String endpoint,
            @Nullable Sourced<BulkheadPolicy> section,
            SharedBulkheads shared,
            Environment environment) {
        this.endpoint = endpoint;
        this.section = section;
        this.own = old == null ? new Bulkhead(Bulkhead.UNLIMITED) : old.own;
        this.isolation = old == null ? new AtomicReference<>() : old.isolation;
        this.maxWait = section == null ? 0 : section.section().maxWait().toNanos();
        // Also under a shared bulkhead, for those who queued here before it was shared.
        own.follow(section == null ? null : section.section(), environment);
        if (section == null) {
            limiting = null;
        } else {
            limiting = section.section().shared() ? shared.of(section.source()) : own;
        }
        adaptive = limiting == null ? null : limiting.adaptive();
    }

    /** The bulkhead that must admit an attempt. */
    public Bulkhead admitting(boolean isolated) {
        if (limiting != null) {
            return limiting;
        }
        return isolated ? isolation() : own;
    }

    public BulkheadFullException rejection() {
        String full = message;
        if (full == null) {
            full = "The bulkhead of " + endpoint + " is full" + Sourced.credit(section);
            message = full;
        }
        return new BulkheadFullException(
                endpoint, adaptive == null ? full : full + ", at an adaptive limit of " + adaptive.admits());
    }

    private Bulkhead isolation() {
        if (isolation.get() == null) {
            isolation.compareAndSet(null, new Bulkhead(ISOLATED_WITHOUT_BULKHEAD));
        }
        return Objects.requireNonNull(isolation.get());
    }
}
