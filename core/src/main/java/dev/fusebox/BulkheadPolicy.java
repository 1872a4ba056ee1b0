package dev.fusebox;

import dev.fusebox.internal.format.Values;
import dev.fusebox.internal.policy.BulkheadFields;
import dev.fusebox.internal.policy.PolicyFields;
import java.time.Duration;

/** The section of a policy that limits how many calls run at once. Immutable. */
public final class BulkheadPolicy extends Section {

    BulkheadPolicy(Values values) {
        super(values);
    }

    public static Builder builder(int maxConcurrent) {
        Builder builder = new Builder();
        builder.draft.set(BulkheadFields.MAX_CONCURRENT, maxConcurrent);
        return builder;
    }

    /** Switches this section off, also where a broader policy has it. */
    public static BulkheadPolicy disabled() {
        return new BulkheadPolicy(Draft.disabled(PolicyFields.BULKHEAD));
    }

    /** How many calls may run at once in each instance. {@link Integer#MAX_VALUE} if disabled and not given. */
    public int maxConcurrent() {
        return values.find(BulkheadFields.MAX_CONCURRENT).orElse(Integer.MAX_VALUE);
    }

    /** Whether the limit finds its own level, between {@link #minConcurrent} and {@link #maxConcurrent}. By default it is fixed. */
    public boolean adaptive() {
        return values.get(BulkheadFields.ADAPTIVE);
    }

    /** The lowest that an adaptive limit goes. 1 by default. */
    public int minConcurrent() {
        return values.get(BulkheadFields.MIN_CONCURRENT);
    }

    /** How long a call may wait for its turn. Zero by default. */
    public Duration maxWait() {
        return values.get(BulkheadFields.MAX_WAIT);
    }

    /** How many calls may wait, first come first served. By default, {@link #maxConcurrent}. */
    public int maxQueue() {
        return values.find(BulkheadFields.MAX_QUEUE).orElseGet(this::maxConcurrent);
    }

    /** Whether all the endpoints that take this section share one limit. By default each has its own. */
    public boolean shared() {
        return values.get(BulkheadFields.SHARED);
    }

    /** Each method sets the field that {@link BulkheadPolicy} describes under the same name. Not thread-safe. */
    public static final class Builder {
        private final Draft draft = new Draft();

        private Builder() {}

        public Builder adaptive(boolean adaptive) {
            draft.set(BulkheadFields.ADAPTIVE, adaptive);
            return this;
        }

        public Builder minConcurrent(int minConcurrent) {
            draft.set(BulkheadFields.MIN_CONCURRENT, minConcurrent);
            return this;
        }

        public Builder maxWait(Duration maxWait) {
            draft.set(BulkheadFields.MAX_WAIT, maxWait);
            return this;
        }

        public Builder maxQueue(int maxQueue) {
            draft.set(BulkheadFields.MAX_QUEUE, maxQueue);
            return this;
        }

        public Builder shared(boolean shared) {
            draft.set(BulkheadFields.SHARED, shared);
            return this;
        }

        /** Validates the fields, and throws an {@link IllegalArgumentException} that names the one at fault. */
        public BulkheadPolicy build() {
            return new BulkheadPolicy(draft.read(PolicyFields.BULKHEAD));
        }
    }
}
