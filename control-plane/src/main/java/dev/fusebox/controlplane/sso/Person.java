package dev.fusebox.controlplane.sso;

import dev.fusebox.controlplane.access.Caller;
import dev.fusebox.controlplane.access.Role;
import dev.fusebox.internal.format.Texts;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the claims of a verified ID token mean here. */
record Person(Map<String, Object> claims, SsoSettings settings) {

    /** Empty if none of their groups has a role. */
    Optional<Caller> asCaller() {
        return SsoSettings.ROLES.stream()
                .filter(this::has)
                .findFirst()
                .map(role -> new Caller(name(), role, null, null));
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
        return claims.get(settings.groupsClaim()) instanceof List<?> groups
                ? groups
                : text(settings.groupsClaim()).stream().toList();
    }

    private boolean has(Role role) {
        return settings.groups().getOrDefault(role, List.of()).stream().anyMatch(groups()::contains);
    }

    private Optional<String> text(String claim) {
        return claims.get(claim) instanceof String text && !text.isBlank()
                ? Optional.of(text.strip())
                : Optional.empty();
    }
}
