package dev.fusebox.importer.settings;

import dev.fusebox.Policy;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.format.ScopeNames;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.SectionFields;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The policy for one instance or command. A section that is never asked for is switched off, so that its calls behave as they
 * did. The policy of the defaults leaves such a section out instead, since it also reaches guards that the library never wrapped.
 */
public final class Draft {
    /** The endpoint of a library's defaults. */
    public static final String EVERYTHING = "*";

    private final String endpoint;
    private final String library;
    private final Map<String, DraftSection> sections = new HashMap<>();

    public Draft(String endpoint, String library) {
        this.endpoint = endpoint;
        this.library = library;
    }

    /** Whether a name can be an exact endpoint. If not, its key is left out. */
    public static boolean canName(String name, Setting setting) {
        try {
            if (!ScopeNames.ENDPOINT.read("Its name", name).endsWith("*")) {
                return true;
            }
            setting.leaveOut("Its name ends in *, which would make it a prefix in Fusebox.");
        } catch (InvalidFieldException e) {
            setting.leaveOut(e.getMessage() + ".");
        }
        return false;
    }

    public String endpoint() {
        return endpoint;
    }

    public DraftSection section(Field<?> section) {
        return sections.computeIfAbsent(section.name(), DraftSection::new);
    }

    /**
     * The names of the sections that it switches off for want of any setting. A rate limit is not one of them: a broader policy's
     * is the dependency's quota, which an import must not lift.
     */
    public List<String> switchedOff() {
        return PolicyFields.SECTIONS.stream()
                .filter(section -> !section.equals(PolicyFields.RATE_LIMIT))
                .map(Field::name)
                .filter(section -> !endpoint.equals(EVERYTHING) && !sections.containsKey(section))
                .toList();
    }

    public Policy toPolicy(String name, @Nullable String service) {
        Map<String, Object> fields = new HashMap<>();
        fields.put(PolicyFields.NAME.name(), name);
        fields.put(PolicyFields.ENDPOINT.name(), endpoint);
        fields.put(PolicyFields.SERVICE.name(), service);
        fields.put(PolicyFields.DESCRIPTION.name(), "Imported from " + library);
        sections.forEach((section, draft) -> fields.put(section, draft.fields()));
        switchedOff().forEach(section -> fields.put(section, Map.of(SectionFields.ENABLED.name(), false)));
        return Policy.fromMap(fields);
    }
}
