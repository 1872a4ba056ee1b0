package dev.fusebox;

import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.Values;
import dev.fusebox.internal.policy.PolicyFields;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Named settings for the endpoints that match: the same shape as in the REST API. Immutable and always valid; whatever
 * makes one throws {@link IllegalArgumentException} with a message that names the field at fault.
 *
 * <pre>{@code
 * Policy policy = Policy.builder("payments", "payments/*")
 *         .timeout(TimeoutPolicy.builder().perAttempt(Duration.ofSeconds(2)).build())
 *         .breaker(BreakerPolicy.builder().failureRatePercent(50).windowCalls(20).build())
 *         .build();
 * }</pre>
 */
public final class Policy {
    /** Stands for {@code unlimited} in the durations that allow it. */
    public static final Duration UNLIMITED = Durations.UNLIMITED;

    private final Values values;

    private Policy(Values values) {
        this.values = values;
    }

    /** Starts a policy for an exact endpoint, or for a prefix ending in {@code *}. */
    public static Builder builder(String name, String endpoint) {
        return new Builder(name, endpoint);
    }

    /** Reads a policy from the maps, lists, strings, numbers and booleans that a JSON or YAML parser gives. */
    public static Policy fromMap(Map<String, ?> fields) {
        return new Policy(PolicyFields.SHAPE.read(fields));
    }

    /**
     * Like {@link #fromMap}, for a policy that a control plane has saved. It also takes a name that cannot match, such as
     * an exception without its package, since an earlier release may have accepted one.
     */
    public static Policy fromSavedMap(Map<String, ?> fields) {
        return new Policy(PolicyFields.SAVED.read(fields));
    }

    /** The fields that were given, in the form that {@link #fromMap} reads. Defaults are not written out. */
    public Map<String, Object> toMap() {
        return values.written();
    }

    public String name() {
        return values.get(PolicyFields.NAME);
    }

    public String endpoint() {
        return values.get(PolicyFields.ENDPOINT);
    }

    /** The only service that this applies to, or empty for all. */
    public Optional<String> service() {
        return values.find(PolicyFields.SERVICE);
    }

    public Optional<String> description() {
        return values.find(PolicyFields.DESCRIPTION);
    }

    /** The team that answers for these calls. Agents are not sent it. */
    public Optional<String> owner() {
        return values.find(PolicyFields.OWNER);
    }

    public Optional<String> runbook() {
        return values.find(PolicyFields.RUNBOOK);
    }

    public Optional<TimeoutPolicy> timeout() {
        return values.find(PolicyFields.TIMEOUT).map(TimeoutPolicy::new);
    }

    public Optional<BreakerPolicy> breaker() {
        return values.find(PolicyFields.BREAKER).map(BreakerPolicy::new);
    }

    public Optional<RetryPolicy> retry() {
        return values.find(PolicyFields.RETRY).map(RetryPolicy::new);
    }

    public Optional<HedgePolicy> hedge() {
        return values.find(PolicyFields.HEDGE).map(HedgePolicy::new);
    }

    public Optional<RateLimitPolicy> rateLimit() {
        return values.find(PolicyFields.RATE_LIMIT).map(RateLimitPolicy::new);
    }

    public Optional<BulkheadPolicy> bulkhead() {
        return values.find(PolicyFields.BULKHEAD).map(BulkheadPolicy::new);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Policy that && values.equals(that.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return values.toString();
    }

    /** Builds a {@link Policy}. Not thread-safe. */
    public static final class Builder {
        private final Map<String, Object> fields = new HashMap<>();

        private Builder(String name, String endpoint) {
            fields.put(PolicyFields.NAME.name(), name);
            fields.put(PolicyFields.ENDPOINT.name(), endpoint);
        }

        public Builder service(String service) {
            fields.put(PolicyFields.SERVICE.name(), service);
            return this;
        }

        public Builder description(String description) {
            fields.put(PolicyFields.DESCRIPTION.name(), description);
            return this;
        }

        public Builder owner(String owner) {
            fields.put(PolicyFields.OWNER.name(), owner);
            return this;
        }

        public Builder runbook(String link) {
            fields.put(PolicyFields.RUNBOOK.name(), link);
            return this;
        }

        public Builder timeout(TimeoutPolicy timeout) {
            fields.put(PolicyFields.TIMEOUT.name(), timeout.values.written());
            return this;
        }

        public Builder breaker(BreakerPolicy breaker) {
            fields.put(PolicyFields.BREAKER.name(), breaker.values.written());
            return this;
        }

        public Builder retry(RetryPolicy retry) {
            fields.put(PolicyFields.RETRY.name(), retry.values.written());
            return this;
        }

        public Builder hedge(HedgePolicy hedge) {
            fields.put(PolicyFields.HEDGE.name(), hedge.values.written());
            return this;
        }

        public Builder rateLimit(RateLimitPolicy rateLimit) {
            fields.put(PolicyFields.RATE_LIMIT.name(), rateLimit.values.written());
            return this;
        }

        public Builder bulkhead(BulkheadPolicy bulkhead) {
            fields.put(PolicyFields.BULKHEAD.name(), bulkhead.values.written());
            return this;
        }

        public Policy build() {
            return fromMap(fields);
        }
    }
}
