package dev.fusebox;

import dev.fusebox.internal.format.Values;
import dev.fusebox.internal.policy.BreakerFields;
import dev.fusebox.internal.policy.PolicyFields;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The section of a policy that stops calls to a dependency that keeps failing. Immutable. */
public final class BreakerPolicy extends Section {
    /** What one entry of the window stands for. */
    public enum Counts {
        /** Every attempt counts, retries included. */
        ATTEMPTS,
        /** Only a call's last attempt counts, so a call that a retry rescued is one success. */
        CALLS
    }

    BreakerPolicy(Values values) {
        super(values);
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Switches this section off, also where a broader policy has it. */
    public static BreakerPolicy disabled() {
        return new BreakerPolicy(Draft.disabled(PolicyFields.BREAKER));
    }

    /** It opens when this share of the window, or more, has failed: 1 to 100, and 50 by default. */
    public double failureRatePercent() {
        return values.get(BreakerFields.FAILURE_RATE_PERCENT);
    }

    /** A call that takes longer is slow. Off by default. */
    public Optional<Duration> slowAfter() {
        return values.find(BreakerFields.SLOW_AFTER);
    }

    /** It opens when this share of the window, or more, was slow. 100 by default. */
    public double slowRatePercent() {
        return values.get(BreakerFields.SLOW_RATE_PERCENT);
    }

    /** How many of the latest calls are judged, unless {@link #windowTime} is set. 20 by default. */
    public int windowCalls() {
        return values.get(BreakerFields.WINDOW_CALLS);
    }

    /** If set, the calls of this many whole seconds are judged, up to an hour. */
    public Optional<Duration> windowTime() {
        return values.find(BreakerFields.WINDOW_TIME);
    }

    /** A count window with no call for this long is emptied. An hour by default; may be {@link Policy#UNLIMITED}. */
    public Duration windowIdle() {
        return values.get(BreakerFields.WINDOW_IDLE);
    }

    /** There is no verdict on fewer calls. 20 by default, or {@link #windowCalls} if that is less. */
    public int minimumCalls() {
        int minimum = values.get(BreakerFields.MINIMUM_CALLS);
        return windowTime().isPresent() ? minimum : Math.min(minimum, windowCalls());
    }

    /** The cool-down before a trial. 30 s by default. */
    public Duration openFor() {
        return values.get(BreakerFields.OPEN_FOR);
    }

    /** What the cool-down may grow to. By default it does not grow; may be {@link Policy#UNLIMITED}. */
    public Duration openForMax() {
        return values.find(BreakerFields.OPEN_FOR_MAX).orElseGet(this::openFor);
    }

    /** How much the cool-down grows after each failed trial. 2 by default. */
    public double openForMultiplier() {
        return values.get(BreakerFields.OPEN_FOR_MULTIPLIER);
    }

    /** Plus or minus, on each cool-down. 0 by default. */
    public double openForJitterPercent() {
        return values.get(BreakerFields.OPEN_FOR_JITTER_PERCENT);
    }

    /** How many trial calls are judged when half-open. 1 by default. */
    public int probes() {
        return values.get(BreakerFields.PROBES);
    }

    /** A trial that hangs this long fails. If empty, the longest of 60 s and the timeouts. */
    public Optional<Duration> probeTimeout() {
        return values.find(BreakerFields.PROBE_TIMEOUT);
    }

    /** After closing, the admitted share grows to 100% over this time. Zero by default. */
    public Duration rampUp() {
        return values.get(BreakerFields.RAMP_UP);
    }

    /** What one entry of the window stands for. A call by default. */
    public Counts counts() {
        return values.get(BreakerFields.COUNTS);
    }

    /** Whether a full bulkhead counts as a failure. By default it does not. */
    public boolean countBulkheadRejections() {
        return values.get(BreakerFields.COUNT_BULKHEAD_REJECTIONS);
    }

    /** Whether it only tracks and reports its state, and rejects nothing. */
    public boolean observeOnly() {
        return values.get(BreakerFields.OBSERVE_ONLY);
    }

    /** Whether a service's instances also judge their calls together. By default each judges only its own. */
    public DecisionScope scope() {
        return values.get(BreakerFields.SCOPE);
    }

    /** Only these classes and their subclasses count as failures. Empty, the default, means all. */
    public List<String> recordExceptions() {
        return values.get(BreakerFields.RECORD_EXCEPTIONS);
    }

    /** These classes and their subclasses count as nothing, and get no retry and no fallback. */
    public List<String> ignoreExceptions() {
        return values.get(BreakerFields.IGNORE_EXCEPTIONS);
    }

    /** Each method sets the field that {@link BreakerPolicy} describes under the same name. Not thread-safe. */
    public static final class Builder {
        private final Draft draft = new Draft();

        private Builder() {}

        public Builder failureRatePercent(double failureRatePercent) {
            draft.set(BreakerFields.FAILURE_RATE_PERCENT, failureRatePercent);
            return this;
        }

        public Builder slowAfter(Duration slowAfter) {
            draft.set(BreakerFields.SLOW_AFTER, slowAfter);
            return this;
        }

        public Builder slowRatePercent(double slowRatePercent) {
            draft.set(BreakerFields.SLOW_RATE_PERCENT, slowRatePercent);
            return this;
        }

        public Builder windowCalls(int windowCalls) {
            draft.set(BreakerFields.WINDOW_CALLS, windowCalls);
            return this;
        }

        public Builder windowTime(Duration windowTime) {
            draft.set(BreakerFields.WINDOW_TIME, windowTime);
            return this;
        }

        public Builder windowIdle(Duration windowIdle) {
            draft.set(BreakerFields.WINDOW_IDLE, windowIdle);
            return this;
        }

        public Builder minimumCalls(int minimumCalls) {
            draft.set(BreakerFields.MINIMUM_CALLS, minimumCalls);
            return this;
        }

        public Builder openFor(Duration openFor) {
            draft.set(BreakerFields.OPEN_FOR, openFor);
            return this;
        }

        public Builder openForMax(Duration openForMax) {
            draft.set(BreakerFields.OPEN_FOR_MAX, openForMax);
            return this;
        }

        public Builder openForMultiplier(double openForMultiplier) {
            draft.set(BreakerFields.OPEN_FOR_MULTIPLIER, openForMultiplier);
            return this;
        }

        public Builder openForJitterPercent(double openForJitterPercent) {
            draft.set(BreakerFields.OPEN_FOR_JITTER_PERCENT, openForJitterPercent);
            return this;
        }

        public Builder probes(int probes) {
            draft.set(BreakerFields.PROBES, probes);
            return this;
        }

        public Builder probeTimeout(Duration probeTimeout) {
            draft.set(BreakerFields.PROBE_TIMEOUT, probeTimeout);
            return this;
        }

        public Builder rampUp(Duration rampUp) {
            draft.set(BreakerFields.RAMP_UP, rampUp);
            return this;
        }

        public Builder counts(Counts counts) {
            draft.set(BreakerFields.COUNTS, counts);
            return this;
        }

        public Builder countBulkheadRejections(boolean countBulkheadRejections) {
            draft.set(BreakerFields.COUNT_BULKHEAD_REJECTIONS, countBulkheadRejections);
            return this;
        }

        public Builder observeOnly(boolean observeOnly) {
            draft.set(BreakerFields.OBSERVE_ONLY, observeOnly);
            return this;
        }

        public Builder scope(DecisionScope scope) {
            draft.set(BreakerFields.SCOPE, scope);
            return this;
        }

        public Builder recordExceptions(String... recordExceptions) {
            draft.set(BreakerFields.RECORD_EXCEPTIONS, List.of(recordExceptions));
            return this;
        }

        public Builder ignoreExceptions(String... ignoreExceptions) {
            draft.set(BreakerFields.IGNORE_EXCEPTIONS, List.of(ignoreExceptions));
            return this;
        }

        /** Validates the fields, and throws an {@link IllegalArgumentException} that names the one at fault. */
        public BreakerPolicy build() {
            return new BreakerPolicy(draft.read(PolicyFields.BREAKER));
        }
    }
}
