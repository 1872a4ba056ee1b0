package dev.fusebox.controlplane.access.sso;

import dev.fusebox.controlplane.access.token.Role;
import dev.fusebox.controlplane.access.token.Secrets;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** The FUSEBOX_OIDC_* variables. They bypass Quarkus's configuration, which would expand a "$" in the secret. */
public record SsoSettings(
        URI issuer,
        String clientId,
        String clientSecret,
        List<String> scopes,
        String groupsClaim,
        Map<Role, List<String>> groups,
        Map<Role, List<String>> emails,
        TeamGroups teams) {

    /** Highest first. */
    static final List<Role> ROLES = List.of(Role.ADMIN, Role.OPERATOR, Role.VIEWER);

    private static final String PREFIX = "FUSEBOX_OIDC_";
    private static final Map<Role, String> GROUPS = Map.of(
            Role.ADMIN,
            "FUSEBOX_OIDC_ADMIN_GROUPS",
            Role.OPERATOR,
            "FUSEBOX_OIDC_OPERATOR_GROUPS",
            Role.VIEWER,
            "FUSEBOX_OIDC_VIEWER_GROUPS");
    private static final Map<Role, String> EMAILS = Map.of(
            Role.ADMIN,
            "FUSEBOX_OIDC_ADMIN_EMAILS",
            Role.OPERATOR,
            "FUSEBOX_OIDC_OPERATOR_EMAILS",
            Role.VIEWER,
            "FUSEBOX_OIDC_VIEWER_EMAILS");
    private static final String ISSUER = "FUSEBOX_OIDC_ISSUER";
    private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");

    /**
     * Empty if none of them is set.
     *
     * @throws IllegalArgumentException with a sentence for the user, which repeats no value
     */
    public static Optional<SsoSettings> read(Map<String, String> variables) {
        TreeMap<String, String> given = new TreeMap<>();
        variables.forEach((name, value) -> {
            if (name.startsWith(PREFIX) && !value.isBlank()) {
                given.put(name, value.strip());
            }
        });
        if (given.isEmpty()) {
            return Optional.empty();
        }
        SsoSettings settings = new SsoSettings(
                issuer(required(given, ISSUER, given.firstKey())),
                required(given, "FUSEBOX_OIDC_CLIENT_ID", ISSUER),
                required(given, "FUSEBOX_OIDC_CLIENT_SECRET", ISSUER),
                split(given.getOrDefault("FUSEBOX_OIDC_SCOPES", "profile email"), "[,\\s]").stream()
                        .filter(scope -> !scope.equals("openid"))
                        .toList(),
                given.getOrDefault("FUSEBOX_OIDC_GROUPS_CLAIM", "groups"),
                byRole(given, GROUPS, UnaryOperator.identity()),
                byRole(given, EMAILS, SsoSettings::address),
                TeamGroups.read(given));
        if (!settings.goesByGroups() && !settings.goesByEmail()) {
            throw new IllegalArgumentException("Single sign-on would let nobody in; name a group in"
                    + " FUSEBOX_OIDC_ADMIN_GROUPS, FUSEBOX_OIDC_OPERATOR_GROUPS or FUSEBOX_OIDC_VIEWER_GROUPS,"
                    + " or an address in FUSEBOX_OIDC_ADMIN_EMAILS and the like.");
        }
        return Optional.of(settings);
    }

    boolean goesByGroups() {
        return !groups.values().stream().allMatch(List::isEmpty) || !teams.isEmpty();
    }

    boolean goesByEmail() {
        return !emails.values().stream().allMatch(List::isEmpty);
    }

    /** Changes with anything that decides who gets which role. */
    String roleRules() {
        return Secrets.hash(
                List.of(issuer, clientId, groupsClaim, groups, emails, teams).toString());
    }

    @Override
    public String toString() {
        return "SsoSettings";
    }

    private static String required(Map<String, String> given, String name, String neededBy) {
        String value = given.get(name);
        if (value == null) {
            throw new IllegalArgumentException(neededBy + " needs " + name + "; set it, or unset every " + PREFIX
                    + "* variable to do without single sign-on.");
        }
        return value;
    }

    private static URI issuer(String text) {
        String complaint = ISSUER + " must be an https address with no query, such as"
                + " https://login.example.com/realms/staff; http will do only on localhost.";
        URI address;
        try {
            address = new URI(text);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(complaint, e);
        }
        String host = address.getHost();
        boolean safe = host != null
                && ("https".equals(address.getScheme())
                        || ("http".equals(address.getScheme()) && LOOPBACK.contains(host)));
        if (!safe || address.getUserInfo() != null || address.getQuery() != null || address.getFragment() != null) {
            throw new IllegalArgumentException(complaint);
        }
        return address;
    }

    private static Map<Role, List<String>> byRole(
            Map<String, String> given, Map<Role, String> variables, UnaryOperator<String> read) {
        Map<Role, List<String>> entries = new EnumMap<>(Role.class);
        for (Role role : ROLES) {
            entries.put(
                    role,
                    split(given.getOrDefault(variables.get(role), ""), ",").stream()
                            .map(read)
                            .toList());
        }
        return entries;
    }

    private static String address(String entry) {
        if (!entry.matches("[^@*\\s]*@[^@*\\s]+")) {
            throw new IllegalArgumentException(PREFIX + "*_EMAILS must list addresses such as ada@example.com,"
                    + " or domains such as @example.com, separated by commas.");
        }
        return entry.toLowerCase(Locale.ROOT);
    }

    static List<String> split(String list, String separator) {
        return Arrays.stream(list.split(separator))
                .map(String::strip)
                .filter(entry -> !entry.isEmpty())
                .toList();
    }
}
