package dev.fusebox.controlplane.editing.policy;

import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * How policies are being changed, with all that it takes to do so later, once a second person has approved.
 *
 * @param candidate the shadow or canary that is changed or promoted
 * @param arguments what the request said beside the policies, in the form that its kind reads
 */
public record PolicyOperation(Kind kind, @Nullable OfCandidate candidate, Map<String, Object> arguments) {
    /** The argument of an adoption that says, in a sentence with no full stop, what it does to overrides. */
    public static final String OVERRIDES = "overrides";

    /** An edit is by hand, and an apply from files. */
    @Schema(name = "ChangeKind")
    public enum Kind {
        EDIT,
        APPLY,
        ROLLBACK,
        CANARY_START,
        CANARY_CHANGE,
        PROMOTION,
        ADOPTION
    }

    /** Its revision moves with each change to it. */
    public record OfCandidate(String name, long revision, String author) {}

    static PolicyOperation of(Kind kind) {
        return new PolicyOperation(kind, null, Map.of());
    }
}
