package dev.fusebox.controlplane.access.sso;

import dev.fusebox.controlplane.access.token.Limits;
import dev.fusebox.controlplane.platform.api.TeamNames;
import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.format.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The groups whose members are operators of some services or dependencies, and of nothing else. */
record TeamGroups(List<Grant> services, List<Grant> dependencies) {
    record Grant(String group, String name) {}

    static TeamGroups read(Map<String, String> given) {
        return new TeamGroups(
                grants(given, "FUSEBOX_OIDC_SERVICE_GROUPS", TeamNames.SERVICES),
                grants(given, "FUSEBOX_OIDC_DEPENDENCY_GROUPS", TeamNames.DEPENDENCIES));
    }

    boolean isEmpty() {
        return services.isEmpty() && dependencies.isEmpty();
    }

    /** All that these groups are given together. Empty if that is nothing. */
    Optional<Limits> limitsOf(List<?> groups) {
        Limits limits = new Limits(granted(services, groups), granted(dependencies, groups));
        return limits.services().isEmpty() && limits.dependencies().isEmpty() ? Optional.empty() : Optional.of(limits);
    }

    private static List<String> granted(List<Grant> grants, List<?> groups) {
        return grants.stream()
                .filter(grant -> groups.contains(grant.group()))
                .map(Grant::name)
                .distinct()
                .toList();
    }

    private static List<Grant> grants(Map<String, String> given, String variable, ValueType<List<String>> names) {
        List<Grant> grants = new ArrayList<>();
        for (String entry : SsoSettings.split(given.getOrDefault(variable, ""), ",")) {
            int equals = entry.lastIndexOf('=');
            if (equals <= 0 || equals == entry.length() - 1) {
                throw new IllegalArgumentException(
                        variable
                                + " must list pairs of a group and a name, such as payments-team=payments, separated by commas.");
            }
            String name = entry.substring(equals + 1).strip();
            try {
                names.read("The names in " + variable, List.of(name));
            } catch (InvalidFieldException e) {
                throw new IllegalArgumentException(e.getMessage() + ".", e);
            }
            grants.add(new Grant(entry.substring(0, equals).strip(), name));
        }
        return grants;
    }
}
