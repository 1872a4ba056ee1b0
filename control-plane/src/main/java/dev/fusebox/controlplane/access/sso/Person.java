package dev.fusebox.controlplane.access.sso;

import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.access.token.Limits;
import dev.fusebox.controlplane.access.token.Role;
import dev.fusebox.internal.format.Texts;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the claims about a person who has signed on mean here. */
record Person(Map<String, Object> claims, SsoSettings settings) {

    /** Empty if neither their groups nor their address has a role. A team's group ranks between operator and viewer. */
    Optional<Caller> asCaller() {
        Optional<Role> highest = SsoSettings.ROLES.stream().filter(this::has).findFirst();
        Optional<Limits> limits = settings.teams().limitsOf(groups());
        if (limits.isPresent() && highest.orElse(Role.VIEWER) == Role.VIEWER) {
            return Optional.of(new Caller(name(), Role.OPERATOR, limits.get(), null));
        }
        return highest.map(role -> new Caller(name(), role, null, null));
    }

    /** Always with an "@", which no token's name has. */
    String name() {
        boolean unverified = String.valueOf(claims.get("email_verified")).equals("false");
        Optional<String> email = text("email").filter(address -> !unverified);
        String name = email.or(() -> text("preferred_username").filter(login -> !(unverified && login.contains("@"))))
                .or(() -> text("sub"))
                .orElseThrow(() -> new IllegalArgumentException("The ID token names nobody"));
        return Texts.checkName(
                "the person's name",
                name.contains("@") ? name : name + "@" + settings.issuer().getHost());
    }

    /** Some providers send a lone group as text. */
    List<?> groups() {
        Object claim = groupsClaim();
        if (claim instanceof List<?> groups) {
            return groups;
        }
        return claim instanceof String lone && !lone.isBlank() ? List.of(lone.strip()) : List.of();
    }

    /** Whether a claim that the settings go by is missing, so that the provider may have put it elsewhere. */
    boolean lacksClaims() {
        return (settings.goesByGroups() && groupsClaim() == null)
                || (settings.goesByEmail() && text("email").isEmpty());
    }

    /** The claims that they have already stay as they are. */
    Person with(Map<String, Object> more) {
        Map<String, Object> all = new HashMap<>(more);
        if (text("email").isPresent()) {
            all.remove("email_verified");
        }
        all.putAll(claims);
        return new Person(all, settings);
    }

    /** Entra ID sends a marker in place of the groups of someone who has too many. */
    boolean hasTooManyGroups() {
        return claims.containsKey("hasgroups")
                || (claims.get("_claim_names") instanceof Map<?, ?> elsewhere
                        && elsewhere.containsKey(settings.groupsClaim()));
    }

    /** A name with dots is a claim of its own, such as an address, or else the path to a nested one. */
    private @Nullable Object groupsClaim() {
        Object found = claims.get(settings.groupsClaim());
        if (found != null) {
            return found;
        }
        found = claims;
        for (String name : settings.groupsClaim().split("\\.", -1)) {
            found = found instanceof Map<?, ?> nested ? nested.get(name) : null;
        }
        return found;
    }

    private boolean has(Role role) {
        return settings.groups().getOrDefault(role, List.of()).stream().anyMatch(groups()::contains)
                || settings.emails().getOrDefault(role, List.of()).stream().anyMatch(this::hasVerifiedAddress);
    }

    /** A whole address, or "@" and a domain. */
    private boolean hasVerifiedAddress(String wanted) {
        return String.valueOf(claims.get("email_verified")).equals("true")
                && text("email")
                        .map(address -> address.toLowerCase(Locale.ROOT))
                        .filter(address -> wanted.startsWith("@") ? address.endsWith(wanted) : address.equals(wanted))
                        .isPresent();
    }

    private Optional<String> text(String claim) {
        return claims.get(claim) instanceof String text && !text.isBlank()
                ? Optional.of(text.strip())
                : Optional.empty();
    }
}
