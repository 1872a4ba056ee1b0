package dev.fusebox;

import dev.fusebox.internal.format.Values;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.TimeoutFields;
import java.time.Duration;
import java.util.Optional;

/** The section of a policy that ends calls that take too long. Immutable. */
public final class TimeoutPolicy extends Section {

    TimeoutPolicy(Values values) {
        super(values);
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Switches this section off, also where a broader policy has it. */
    public static TimeoutPolicy disabled() {
        return new TimeoutPolicy(Draft.disabled(PolicyFields.TIMEOUT));
    }

    /** The longest that one attempt may take. None by default. */
    public Optional<Duration> perAttempt() {
        return values.find(TimeoutFields.PER_ATTEMPT);
    }

    /** The longest that a call may take, with its queueing, attempts and waits. None by default. */
    public Optional<Duration> total() {
        return values.find(TimeoutFields.TOTAL);
    }

    /** Each method sets the field that {@link TimeoutPolicy} describes under the same name. Not thread-safe. */
    public static final class Builder {
        private final Draft draft = new Draft();

        private Builder() {}

        public Builder perAttempt(Duration perAttempt) {
            draft.set(TimeoutFields.PER_ATTEMPT, perAttempt);
            return this;
        }

        public Builder total(Duration total) {
            draft.set(TimeoutFields.TOTAL, total);
            return this;
        }

        /** Validates the fields, and throws an {@link IllegalArgumentException} that names the one at fault. */
        public TimeoutPolicy build() {
            return new TimeoutPolicy(draft.read(PolicyFields.TIMEOUT));
        }
    }
}
