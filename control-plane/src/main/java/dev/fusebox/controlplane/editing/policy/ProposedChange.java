package dev.fusebox.controlplane.editing.policy;

import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import dev.fusebox.Policy;
import dev.fusebox.internal.policy.Scope;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What is to become of one policy. A creation has no before, and a deletion no after.
 *
 * @param basedOn its newest version, which may be a deletion, or 0 if it never had one
 */
public record ProposedChange(
        String name,
        long basedOn,

        @JsonSerialize(converter = PolicyVersion.Fields.class) @Schema(ref = "Policy") @Nullable
        Policy before,

        @JsonSerialize(converter = PolicyVersion.Fields.class) @Schema(ref = "Policy") @Nullable
        Policy after) {

    /** As it is and as it would be. */
    public Stream<Policy> sides() {
        return Stream.concat(Stream.ofNullable(before), Stream.ofNullable(after));
    }

    /** Those of its sides that name no service, and so need a second person. */
    public Stream<Scope> fleetWideScopes() {
        return sides().map(Scope::of).filter(scope -> scope.service() == null);
    }
}
