package dev.fusebox;

import dev.fusebox.internal.format.Values;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.RateLimitFields;
import java.time.Duration;

/** The section of a policy that limits how many attempts start in a span of time. Immutable. */
public final class RateLimitPolicy extends Section {
    RateLimitPolicy(Values values) {
        super(values);
    }

    public static Builder builder(int calls) {
        Builder builder = new Builder();
        builder.draft.set(RateLimitFields.CALLS, calls);
        return builder;
    }

    /** Switches this section off, also where a broader policy has it. */
    public static RateLimitPolicy disabled() {
        return new RateLimitPolicy(Draft.disabled(PolicyFields.RATE_LIMIT));
    }

    /** No span of {@link #per} holds more attempts than this. {@link Integer#MAX_VALUE} if disabled and not given. */
    public int calls() {
        return values.find(RateLimitFields.CALLS).orElse(Integer.MAX_VALUE);
    }

    /** A second by default, and at most an hour. */
    public Duration per() {
        return values.get(RateLimitFields.PER);
    }

    /** How many may start at once. With 1 they are evenly spaced. By default, {@link #calls}. */
    public int burst() {
        return values.find(RateLimitFields.BURST).orElseGet(this::calls);
    }

    /** How long a call may wait for its turn, first come first served. Zero by default. */
    public Duration maxWait() {
        return values.get(RateLimitFields.MAX_WAIT);
    }

    /** Whether the limit is for each instance, which is the default, or for all that take this section together. */
    public DecisionScope scope() {
        return values.get(RateLimitFields.SCOPE);
    }

    /** Whether all the endpoints that take this section share one limit. By default each has its own. */
    public boolean shared() {
        return values.get(RateLimitFields.SHARED);
    }

    /** Whether it only counts the attempts that are over the limit, and neither delays nor rejects them. */
    public boolean observeOnly() {
        return values.get(RateLimitFields.OBSERVE_ONLY);
    }

    /** Each method sets the field that {@link RateLimitPolicy} describes under the same name. Not thread-safe. */
    public static final class Builder {
        private final Draft draft = new Draft();

        private Builder() {}

        public Builder per(Duration per) {
            draft.set(RateLimitFields.PER, per);
            return this;
        }

        public Builder burst(int burst) {
            draft.set(RateLimitFields.BURST, burst);
            return this;
        }

        public Builder maxWait(Duration maxWait) {
            draft.set(RateLimitFields.MAX_WAIT, maxWait);
            return this;
        }

        public Builder scope(DecisionScope scope) {
            draft.set(RateLimitFields.SCOPE, scope);
            return this;
        }

        public Builder shared(boolean shared) {
            draft.set(RateLimitFields.SHARED, shared);
            return this;
        }

        public Builder observeOnly(boolean observeOnly) {
            draft.set(RateLimitFields.OBSERVE_ONLY, observeOnly);
            return this;
        }

        /** Validates the fields, and throws an {@link IllegalArgumentException} that names the one at fault. */
        public RateLimitPolicy build() {
            return new RateLimitPolicy(draft.read(PolicyFields.RATE_LIMIT));
        }
    }
}
