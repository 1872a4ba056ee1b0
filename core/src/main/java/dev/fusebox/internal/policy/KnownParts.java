package dev.fusebox.internal.policy;

import dev.fusebox.Policy;
import dev.fusebox.internal.format.InvalidFieldException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * As much of a saved policy as this release understands. A newer one may have saved a section, a field or a value that this one
 * would refuse.
 *
 * @param unknown the sections and fields that are left out of it
 */
public record KnownParts(Policy policy, List<String> unknown) {

    /** Throws an {@link InvalidFieldException} only if it cannot tell where the policy applies. */
    public static KnownParts of(Map<String, ?> saved) {
        Map<String, ?> fields = saved;
        List<String> unknown = new ArrayList<>();
        while (true) {
            try {
                return new KnownParts(Policy.fromSavedMap(fields), List.copyOf(unknown));
            } catch (InvalidFieldException refusal) {
                Map<String, ?> refused = fields;
                // A field that is needed, or at odds with another, takes its section with it.
                String part = Stream.of(refusal.field(), refusal.field().split("\\.", 2)[0])
                        .filter(path -> !PolicyFields.IDENTITY.contains(path)
                                && !Capabilities.without(refused, List.of(path)).equals(refused))
                        .findFirst()
                        .orElseThrow(() -> refusal);
                unknown.add(part);
                fields = Capabilities.without(fields, List.of(part));
            }
        }
    }
}
