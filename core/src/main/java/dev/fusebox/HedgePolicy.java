package dev.fusebox;

import dev.fusebox.internal.format.Values;
import dev.fusebox.internal.policy.HedgeFields;
import dev.fusebox.internal.policy.PolicyFields;
import java.time.Duration;
import java.util.Optional;

/** The section of a policy that gives a slow call a second attempt beside the first, if code {@linkplain Guard#hedged allows it}. Immutable. */
public final class HedgePolicy extends Section {
    HedgePolicy(Values values) {
        super(values);
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Switches this section off, also where a broader policy has it. */
    public static HedgePolicy disabled() {
        return new HedgePolicy(Draft.disabled(PolicyFields.HEDGE));
    }

    /** At most this share of calls gets a second attempt. 2 by default, and up to 50. */
    public double extraLoadPercent() {
        return values.get(HedgeFields.EXTRA_LOAD);
    }

    /** The wait before the second attempt. By default it is measured: a latency that fewer than {@link #extraLoadPercent} of calls exceed. */
    public Optional<Duration> after() {
        return values.find(HedgeFields.AFTER);
    }

    /** Each method sets the field that {@link HedgePolicy} describes under the same name. Not thread-safe. */
    public static final class Builder {
        private final Draft draft = new Draft();

        private Builder() {}

        public Builder extraLoadPercent(double percent) {
            draft.set(HedgeFields.EXTRA_LOAD, percent);
            return this;
        }

        public Builder after(Duration after) {
            draft.set(HedgeFields.AFTER, after);
            return this;
        }

        /** Validates the fields, and throws an {@link IllegalArgumentException} that names the one at fault. */
        public HedgePolicy build() {
            return new HedgePolicy(draft.read(PolicyFields.HEDGE));
        }
    }
}
