package dev.fusebox.controlplane.editing.policy;

import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.util.StdConverter;
import dev.fusebox.Policy;
import java.time.Instant;
import java.util.Map;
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
        Instant time) {

    static final class Fields extends StdConverter<Policy, Map<String, Object>> {
        @Override
        public Map<String, Object> convert(Policy policy) {
            return policy.toMap();
        }
    }
}
