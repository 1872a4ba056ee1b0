package dev.fusebox.controlplane.platform.api;

import com.google.common.base.CharMatcher;
import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.format.SimpleType;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.format.ValueType;
import dev.fusebox.internal.policy.Scope;
import java.util.List;

/** The lists of services and dependencies that say what belongs to a team. */
public final class TeamNames {
    private static final ValueType<List<String>> NAMES = Texts.names(100);

    public static final ValueType<List<String>> SERVICES =
            refusing("*", "must be exact names; leave it out for every service");
    public static final ValueType<List<String>> DEPENDENCIES =
            refusing("*/", "must be exact names with no / or *, such as payments for payments/charge");

    private TeamNames() {}

    /** Whether all that an endpoint or a prefix matches belongs to one of the dependencies. A host stands for all its ports. */
    public static boolean isWithin(String endpoint, List<String> dependencies) {
        return dependencies.stream()
                .anyMatch(dependency ->
                        endpoint.equals(dependency) || endpointsOf(dependency).matchesEndpoint(endpoint));
    }

    /** Whether it matches any endpoint of theirs, as {@code *} does. */
    public static boolean overlaps(Scope scope, List<String> dependencies) {
        return dependencies.stream()
                .anyMatch(dependency ->
                        scope.matchesEndpoint(dependency) || scope.sharesEndpointWith(endpointsOf(dependency)));
    }

    private static Scope endpointsOf(String dependency) {
        return new Scope(dependency + "/*", null, null);
    }

    private static ValueType<List<String>> refusing(String characters, String complaint) {
        return new SimpleType<>(NAMES.schema(), (field, written) -> {
            List<String> names = NAMES.read(field, written);
            if (names.stream().anyMatch(CharMatcher.anyOf(characters)::matchesAnyOf)) {
                throw new InvalidFieldException(field, complaint);
            }
            return names;
        });
    }
}
