package dev.fusebox.controlplane.access.sso;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.access.token.Limits;
import dev.fusebox.controlplane.access.token.Role;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class PersonTest {
    private final SsoSettings settings = SsoSettings.read(Map.of(
                    "FUSEBOX_OIDC_ISSUER", "https://login.example.com",
                    "FUSEBOX_OIDC_CLIENT_ID", "fusebox",
                    "FUSEBOX_OIDC_CLIENT_SECRET", "hush",
                    "FUSEBOX_OIDC_GROUPS_CLAIM", "https://example.com/teams",
                    "FUSEBOX_OIDC_ADMIN_GROUPS", "platform",
                    "FUSEBOX_OIDC_OPERATOR_GROUPS", "sre, on call",
                    "FUSEBOX_OIDC_SERVICE_GROUPS", "shop=checkout, shop = cart",
                    "FUSEBOX_OIDC_DEPENDENCY_GROUPS", "cn=cards=payments",
                    "FUSEBOX_OIDC_VIEWER_GROUPS", "staff"))
            .orElseThrow();

    @Test
    void theGroupsOfTeamsAddUpToALimitedOperatorUnlessAnotherGroupGivesMore() {
        Function<List<String>, Caller> member =
                groups -> new Person(Map.of("sub", "7", "https://example.com/teams", groups), settings)
                        .asCaller()
                        .orElseThrow();

        assertThat(member.apply(List.of("staff", "shop", "cn=cards")))
                .extracting(Caller::role, Caller::limits)
                .containsExactly(Role.OPERATOR, new Limits(List.of("checkout", "cart"), List.of("payments")));
        assertThat(member.apply(List.of("cn=cards")).limits()).isEqualTo(new Limits(List.of(), List.of("payments")));
        assertThat(member.apply(List.of("shop", "sre")).limits()).isNull();
    }

    @Test
    void theHighestRoleOfTheirGroupsWins() {
        assertThat(role(List.of("staff", "platform", "sre"))).contains(Role.ADMIN);
        assertThat(role(List.of("staff", "on call"))).contains(Role.OPERATOR);
        assertThat(role("staff")).contains(Role.VIEWER);
    }

    @Test
    void onlyAnExactGroupGivesARole() {
        assertThat(role(List.of("Platform", "platform-guests", 7))).isEmpty();
        assertThat(role("not platform")).isEmpty();
        assertThat(role(Map.of("platform", true))).isEmpty();
    }

    @Test
    void aNameNeverPassesForThatOfAToken() {
        assertThat(name(Map.of("sub", "7", "email", "ada@example.com"))).isEqualTo("ada@example.com");
        assertThat(name(Map.of("sub", "7", "preferred_username", "admin"))).isEqualTo("admin@login.example.com");
    }

    @Test
    void anAddressThatIsNotVerifiedIsNotTheirName() {
        String claimed = "boss@example.com";

        assertThat(name(Map.of("sub", "7", "email", claimed, "preferred_username", claimed, "email_verified", false)))
                .isEqualTo("7@login.example.com");
    }

    @Test
    void whatAProviderSaysIsLoggedOnOneLineAndWithoutTokens() {
        assertThat(SsoLog.harmless("Bad signature:\neyJhbGc.eyJzdWI.c2ln-_")).isEqualTo("Bad signature: (a token)");
    }

    @Test
    void aVerifiedAddressOrItsDomainGivesARole() {
        SsoSettings byEmail = SsoSettings.read(Map.of(
                        "FUSEBOX_OIDC_ISSUER", "https://login.example.com",
                        "FUSEBOX_OIDC_CLIENT_ID", "fusebox",
                        "FUSEBOX_OIDC_CLIENT_SECRET", "hush",
                        "FUSEBOX_OIDC_ADMIN_EMAILS", "Ada@example.com",
                        "FUSEBOX_OIDC_VIEWER_EMAILS", "@example.com"))
                .orElseThrow();
        BiFunction<String, Object, Optional<Role>> role =
                (email, verified) -> new Person(Map.of("sub", "7", "email", email, "email_verified", verified), byEmail)
                        .asCaller()
                        .map(Caller::role);

        assertThat(role.apply("ada@EXAMPLE.com", true)).contains(Role.ADMIN);
        assertThat(role.apply("bo@example.com", "true")).contains(Role.VIEWER);
        assertThat(role.apply("ada@example.com", false)).isEmpty();
        assertThat(role.apply("bo@notexample.com", true)).isEmpty();
        assertThat(new Person(Map.of("sub", "7", "email", "ada@example.com"), byEmail)
                        .with(Map.of("email", "other@example.com", "email_verified", true))
                        .asCaller())
                .isEmpty();
    }

    private Optional<Role> role(Object groups) {
        return new Person(Map.of("sub", "7", settings.groupsClaim(), groups), settings)
                .asCaller()
                .map(Caller::role);
    }

    private String name(Map<String, Object> claims) {
        return new Person(claims, settings).name();
    }
}
