package dev.fusebox.files;

import dev.fusebox.Policy;
import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers policies that can all be saved together: no two share a name, or an endpoint and a service. */
public final class DistinctPolicies {
    public static final int LIMIT = 10_000;

    /** What the server adds to a policy. It is disregarded in what is sent back, so that what was read can be edited. */
    public static final List<String> ADDED_FIELDS = List.of("version", "revision", "updatedAt", "updatedBy");

    private final List<Policy> policies = new ArrayList<>();
    private final Map<String, String> placesByName = new HashMap<>();
    private final Map<Scope, String> placesByScope = new HashMap<>();

    /**
     * Adds one.
     *
     * @param place where it was written, for the message about a later one that clashes with it
     * @throws InvalidFieldException if it clashes, or is one too many
     */
    public void add(Policy policy, String place) {
        check(policy, place);
        policies.add(policy);
    }

    /** As {@link #add}, but keeps only what later checks need, and so leaves it out of {@link #list}. */
    void check(Policy policy, String place) {
        if (placesByScope.size() == LIMIT) {
            throw PolicyFields.NAME.invalid(policy.name() + " is past the limit of 10,000 policies");
        }
        String namesake = placesByName.putIfAbsent(policy.name(), place);
        if (namesake != null) {
            throw repeatedName(policy.name(), namesake);
        }
        String rival = placesByScope.putIfAbsent(Scope.of(policy), place);
        if (rival != null) {
            throw PolicyFields.ENDPOINT.invalid(policy.endpoint() + " already has a policy for "
                    + policy.service().orElse("every service") + ", at " + rival);
        }
    }

    static InvalidFieldException repeatedName(String name, String firstPlace) {
        return PolicyFields.NAME.invalid(
                Texts.clean(name, Texts.MAX_NAME) + " is also that of the policy at " + firstPlace);
    }

    public List<Policy> list() {
        return List.copyOf(policies);
    }

    /** Reads a policy that a user wrote, perhaps by editing what the API gave. */
    public static Policy read(Map<?, ?> fields) {
        return Policy.fromMap(withoutAdditions(fields));
    }

    /** Reads a policy as the API gave it. */
    public static Policy readSaved(Map<?, ?> fields) {
        return Policy.fromSavedMap(withoutAdditions(fields));
    }

    private static Map<String, Object> withoutAdditions(Map<?, ?> fields) {
        Map<String, Object> own = new LinkedHashMap<>();
        fields.forEach((name, value) -> own.put(name.toString(), value));
        ADDED_FIELDS.forEach(own::remove);
        return own;
    }
}
