package dev.fusebox.internal.observe;

import dev.fusebox.Statistics.Rejection;
import dev.fusebox.internal.override.ActiveOverride;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.spi.CallEvent;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** {@link ObservedCall} fills in what the kind has, and changes nothing once an observer has seen it. */
final class ObservedEvent implements CallEvent {
    private final Kind kind;
    private final String endpoint;
    private final @Nullable VersionedPolicy policy;
    private final int attempt;

    @Nullable
    Rejection rejection;

    @Nullable
    Duration duration;

    @Nullable
    Throwable cause;

    @Nullable
    ActiveOverride override;

    boolean drill;

    ObservedEvent(Kind kind, String endpoint, @Nullable VersionedPolicy policy, int attempt) {
        this.kind = kind;
        this.endpoint = endpoint;
        this.policy = policy;
        this.attempt = attempt;
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public String endpoint() {
        return endpoint;
    }

    @Override
    public Optional<String> policy() {
        return Optional.ofNullable(policy).map(VersionedPolicy::name);
    }

    @Override
    public long policyVersion() {
        return policy == null ? 0 : policy.version();
    }

    @Override
    public OptionalInt attempt() {
        return attempt == CallEvents.NO_ATTEMPT ? OptionalInt.empty() : OptionalInt.of(attempt);
    }

    @Override
    public Optional<Rejection> rejection() {
        return Optional.ofNullable(rejection);
    }

    @Override
    public Optional<Duration> duration() {
        return Optional.ofNullable(duration);
    }

    @Override
    public Optional<Throwable> cause() {
        return Optional.ofNullable(cause);
    }

    @Override
    public Optional<String> overrideId() {
        return Optional.ofNullable(override).map(ActiveOverride::id);
    }

    @Override
    public boolean drill() {
        return drill;
    }

    @Override
    public String toString() {
        return kind + " at " + endpoint + (policy == null ? "" : " (policy " + policy + ")");
    }
}
