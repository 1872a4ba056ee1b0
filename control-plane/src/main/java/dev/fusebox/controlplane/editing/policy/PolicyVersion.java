package dev.fusebox.controlplane.editing.policy;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.util.StdConverter;
import dev.fusebox.Policy;
import dev.fusebox.internal.policy.KnownParts;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** One entry of a policy's history. A deletion has no policy. */
@Schema(description = "One entry of a policy's history. A deletion has no policy.")
public record PolicyVersion(
        String name,
        long version,
        long revision,

        @JsonSerialize(converter = Fields.class) @Schema(ref = "Policy") @Nullable
        Policy policy,

        @Schema(description = "The version that a rollback brought back.") @Nullable
        Long restoredFrom,

        String author,
        Instant time,
        @JsonIgnore @Schema(hidden = true) @Nullable Map<String, Object> newer) {
    /** The definition is kept as {@code newer} if it has parts that this release does not know. */
    static PolicyVersion stored(
            String name,
            long version,
            long revision,
            @Nullable Map<String, Object> definition,
            @Nullable Long restoredFrom,
            String author,
            Instant time) {
        KnownParts known = definition == null ? null : KnownParts.of(definition);
        return new PolicyVersion(
                name,
                version,
                revision,
                known == null ? null : known.policy(),
                restoredFrom,
                author,
                time,
                known == null || known.unknown().isEmpty() ? null : definition);
    }

    /** All that was saved. Not for a deletion. */
    public Map<String, Object> definition() {
        return newer != null ? newer : Objects.requireNonNull(policy).toMap();
    }

    List<String> unknownParts() {
        return newer == null ? List.of() : KnownParts.of(newer).unknown();
    }

    static final class Fields extends StdConverter<Policy, Map<String, Object>> {
        @Override
        public Map<String, Object> convert(Policy policy) {
            return policy.toMap();
        }
    }
}
