package dev.fusebox.internal.shadow;

import dev.fusebox.internal.breaker.OutcomeRules;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.retry.PendingRetry;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Meter;
import org.jspecify.annotations.Nullable;

/** One attempt, as the shadow sees it. */
public final class ShadowAttempt {
    /** Null if the shadow would have rejected it. */
    private final @Nullable Ticket ticket;

    private final boolean first;
    private final OutcomeRules counting;
    private final Meter meter;

    ShadowAttempt(@Nullable Ticket ticket, boolean first, OutcomeRules counting, Meter meter) {
        this.ticket = ticket;
        this.first = first;
        this.counting = counting;
        this.meter = meter;
    }

    public void succeeded(long took, long now) {
        if (ticket != null) {
            ticket.record(false, took > counting.slowAfter(), now);
        } else if (first) {
            meter.count(Counter.SHADOW_REJECTED_SUCCESSES);
        }
    }

    /**
     * Gives the retry, with what the shadow is to hear if it does not happen.
     *
     * @param thrown null for a bad result or a timeout, which always count
     */
    public @Nullable PendingRetry failed(
            @Nullable Throwable thrown, long took, @Nullable PendingRetry retry, Environment environment) {
        Ticket held = ticket;
        if (held == null || (thrown != null && counting.ignored().includes(thrown))) {
            return retry;
        }
        Runnable record = () -> held.record(
                thrown == null || counting.recorded().allows(thrown), took > counting.slowAfter(), environment.nanos());
        if (retry == null || !counting.perCall() || held.isTrial()) {
            record.run();
            return retry;
        }
        return new PendingRetry(retry.delay(), () -> {
            retry.ifLast().run();
            record.run();
        });
    }

    public void abandoned(long took, long now) {
        if (ticket != null && took > counting.slowAfter()) {
            ticket.record(false, true, now);
        }
    }

    public boolean isTrial() {
        return ticket != null && ticket.isTrial();
    }

    /** Harmless after an outcome. */
    public void end() {
        if (ticket != null) {
            ticket.release();
        }
    }

    void bulkheadRejected(long now) {
        if (ticket != null && counting.bulkheadRejections()) {
            ticket.record(true, false, now);
        }
        end();
    }
}
