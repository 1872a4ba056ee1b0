package dev.fusebox.controlplane.access.sso;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SsoSettingsTest {
    private final Map<String, String> variables = new HashMap<>(Map.of(
            "FUSEBOX_OIDC_ISSUER", "https://login.example.com/staff",
            "FUSEBOX_OIDC_CLIENT_ID", "fusebox",
            "FUSEBOX_OIDC_CLIENT_SECRET", "hush",
            "FUSEBOX_OIDC_ADMIN_GROUPS", "platform"));

    @Test
    void emptyVariablesLeaveItOff() {
        assertThat(SsoSettings.read(Map.of("FUSEBOX_OIDC_ISSUER", " ", "FUSEBOX_PORT", "1")))
                .isEmpty();
    }

    @Test
    void scopesAreSplitAndLeaveOpenidToQuarkus() {
        variables.put("FUSEBOX_OIDC_SCOPES", "openid email, groups");

        assertThat(SsoSettings.read(variables).orElseThrow().scopes()).containsExactly("email", "groups");
    }

    @ParameterizedTest
    @CsvSource({
        "ISSUER, '', needs FUSEBOX_OIDC_ISSUER",
        "CLIENT_ID, '', needs FUSEBOX_OIDC_CLIENT_ID",
        "CLIENT_SECRET, '', needs FUSEBOX_OIDC_CLIENT_SECRET",
        "ADMIN_GROUPS, ' , ', would let nobody in",
        "SERVICE_GROUPS, shop, pairs of a group and a name",
        "DEPENDENCY_GROUPS, cards=payments/*, FUSEBOX_OIDC_DEPENDENCY_GROUPS must be exact names",
        "ISSUER, login.example.com, must be an https address",
        "ISSUER, http://login.example.com, must be an https address",
        "ISSUER, https://login.example.com/a b, must be an https address",
        "ISSUER, https://login.example.com?realm=staff, must be an https address",
        "ISSUER, https://me:hush@login.example.com, must be an https address"
    })
    void aBadSettingIsNamedAndNoSecretRepeated(String name, String value, String complaint) {
        variables.put("FUSEBOX_OIDC_" + name, value);

        assertThatThrownBy(() -> SsoSettings.read(variables))
                .hasMessageContaining(complaint)
                .hasMessageNotContaining("hush");
    }
}
