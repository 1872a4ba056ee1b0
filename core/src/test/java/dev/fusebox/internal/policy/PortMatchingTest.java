package dev.fusebox.internal.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.Policy;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PortMatchingTest {
    @ParameterizedTest
    @CsvSource({
        "shop/*,          shop:8081/GET,      true",
        "shop/GET,        shop:8081/GET,      true",
        "shop/G*,         shop:8081/GET,      true",
        "shop*,           shop:8081/GET,      true",
        "shop:*,          shop:8081/GET,      true",
        "shop:8081/*,     shop:8081/GET,      true",
        "[::1]/*,         [::1]:8081/GET,     true",
        "a$1/GET,         a$1:8081/GET,       true",
        "shop:8082/*,     shop:8081/GET,      false",
        "shop:8081/*,     shop/GET,           false",
        "shop/POST,       shop:8081/GET,      false",
        "shop/*,          shop:eu/GET,        false",
        "shop/*,          shop:123456/GET,    false",
        "shop/GET /a/b,   shop/GET /a:1/b,    false",
        "shop,            shop:8081,          false"
    })
    void aPatternWithoutAPortMatchesEveryPortOfItsHost(String pattern, String endpoint, boolean matches) {
        assertThat(scope(pattern).matchesEndpoint(endpoint)).isEqualTo(matches);
        assertThat(policiesFor(List.of(pattern)).matching(endpoint)).hasSize(matches ? 1 : 0);
    }

    @Test
    void thePortDecidesBetweenPatternsThatAreOtherwiseAsSpecific() {
        List<String> bestFirst = List.of(
                "shop:8081/GET",
                "shop/GET",
                "shop:8081/G*",
                "shop/G*",
                "shop:8081/*",
                "shop:8081*",
                "shop:*",
                "shop/*",
                "shop*",
                "*");

        assertThat(policiesFor(bestFirst).matching("shop:8081/GET"))
                .extracting(VersionedPolicy::endpoint)
                .isEqualTo(bestFirst);
    }

    @Test
    void namingThePortCountsForMoreThanNamingTheService() {
        assertThat(Scope.LEAST_SPECIFIC_FIRST.compare(scope("shop:1/*"), new Scope("shop/*", "checkout", "one")))
                .isPositive();
    }

    @ParameterizedTest
    @CsvSource({
        "shop:8081/*,   shop/GET,        true",
        "shop:*,        shop/GET,        true",
        "shop:8081/GET, shop/*,          true",
        "shop:8081/*,   *,               true",
        "shop/*,        shop/GET,        true",
        "shop:8081/*,   shop:8082/GET,   false",
        "shop:8081/GET, shop/POST,       false",
        "shop:8081/*,   shops/*,         false"
    })
    void twoScopesCanShareAnEndpointThoughNeitherContainsTheOther(String one, String other, boolean shared) {
        assertThat(scope(one).sharesEndpointWith(scope(other))).isEqualTo(shared);
        assertThat(scope(other).sharesEndpointWith(scope(one))).isEqualTo(shared);
    }

    private static Scope scope(String pattern) {
        return new Scope(pattern, null, null);
    }

    private static PolicySet policiesFor(List<String> patterns) {
        return new PolicySet(
                "checkout",
                patterns.stream()
                        .map(pattern -> Policy.builder("p" + patterns.indexOf(pattern), pattern))
                        .map(policy -> new VersionedPolicy(policy.build(), 1))
                        .toList());
    }
}
