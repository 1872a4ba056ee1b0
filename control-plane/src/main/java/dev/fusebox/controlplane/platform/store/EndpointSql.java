package dev.fusebox.controlplane.platform.store;

import dev.fusebox.internal.policy.Ports;
import dev.fusebox.internal.policy.Scope;

/** {@link Scope#matchesEndpoint} in SQL, for queries that cannot bring their rows to it. */
public final class EndpointSql {
    private EndpointSql() {}

    /** Both are columns, since each appears more than once. */
    public static String matches(String pattern, String endpoint) {
        String portless = "regexp_replace(%s, '%s', '\\1/')".formatted(endpoint, Ports.REGEX);
        return "(%s or (strpos(%s, ':') > 0 and %s))"
                .formatted(matchesAsWritten(pattern, endpoint), endpoint, matchesAsWritten(pattern, portless));
    }

    private static String matchesAsWritten(String pattern, String name) {
        return "(%1$s = %2$s or (right(%1$s, 1) = '*' and starts_with(%2$s, left(%1$s, -1))))".formatted(pattern, name);
    }
}
