package dev.fusebox.mesh;

import static dev.fusebox.importer.settings.Outcome.APPROXIMATED;
import static dev.fusebox.importer.settings.Outcome.LEFT_OUT;
import static dev.fusebox.mesh.Exported.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EnvoyGatewayTest {
    private static final String KIND = "BackendTrafficPolicy";
    private static final String ROUTES = "pay: {route: shop/pay}";
    private static final String FULL = """
            name: pay
            endpoint: pay/*
            timeout: {perAttempt: 120000ms}
            breaker: {windowTime: 10s, minimumCalls: 8, openFor: 1.5s}
            retry: {statuses: [503], budgetPercent: 12.5, maxDelay: unlimited}
            rateLimit: {calls: 5, scope: fleet}
            bulkhead: {maxConcurrent: 2000}
            """;

    @Test
    void aRouteGetsEverySectionButRetriesNoStatus() {
        Exported exported = export(FULL, ROUTES);

        assertThat(exported.at(KIND, "metadata.namespace")).containsExactly("shop");
        assertThat(exported.at(KIND, "spec")).containsExactly(yaml("""
                targetRefs: [{group: gateway.networking.k8s.io, kind: HTTPRoute, name: pay}]
                timeout: {http: {requestTimeout: 0s}}
                retry:
                  numRetries: 2
                  retryOn: {triggers: [connect-failure, refused-stream]}
                  perRetry: {timeout: 2m, backOff: {baseInterval: 100ms, maxInterval: 8760h}}
                circuitBreaker:
                  maxParallelRequests: 2000
                  maxConnections: 2000
                  maxPendingRequests: 2000
                  retryBudget: {percent: {numerator: 1250, denominator: 10000}, minRetryConcurrency: 10}
                healthCheck:
                  passive: {consecutive5XxErrors: 4, interval: 1s500ms, baseEjectionTime: 1s500ms, maxEjectionPercent: 50}
                rateLimit: {global: {rules: [{limit: {requests: 5, unit: Second}}]}}
                """));
        assertThat(exported.reasons("pay", LEFT_OUT)).containsOnlyKeys("retry.statuses", "breaker.windowTime");
        assertThat(exported.reasons("pay", APPROXIMATED)).containsKey("retry.maxDelay");
    }

    @Test
    void aRouteOfReadsRetriesStatuses() {
        assertThat(export(FULL, "pay/GET: {route: reads}").at(KIND, "spec.retry.retryOn"))
                .containsExactly(
                        yaml(
                                "{triggers: [connect-failure, refused-stream, reset, retriable-status-codes], httpStatusCodes: [503]}"));
    }

    @Test
    void anEndpointsPolicyNeedsARouteOfItsOwn() {
        String policy = "{name: charge, endpoint: pay/charge, timeout: {perAttempt: 1s}}";

        assertThat(export(policy, ROUTES).reasons("charge", LEFT_OUT).get("endpoint"))
                .contains("route of its own");
        Exported own = export(policy, "pay/charge: {route: charge}");
        assertThat(own.at(KIND, "spec.timeout.http.requestTimeout")).containsExactly("1s");
        assertThat(own.at(KIND, "spec.retry")).containsExactly(yaml("numRetries: 0"));
    }

    @Test
    void aDependencysPolicySaysWhenOnlySomeOfItsEndpointsHaveARoute() {
        assertThat(export(FULL, "pay/charge: {route: charge}")
                        .reasons("pay", APPROXIMATED)
                        .get("endpoint"))
                .contains("The other requests get nothing");
        assertThat(export(FULL, ROUTES).reasons("pay", APPROXIMATED)).doesNotContainKey("endpoint");
    }

    @ParameterizedTest
    @CsvSource({"1s, twice the limit", "2s, one minute may start at once", "100ms, one second may start at once"})
    void theReportSaysHowManyRequestsMayStartAtOnce(String per, String words) {
        Exported exported = export("{name: pay, endpoint: pay/*, rateLimit: {calls: 1, per: " + per + "}}", ROUTES);

        assertThat(exported.reasons("pay", APPROXIMATED).get("rateLimit.calls")).contains(words);
    }

    @Test
    void aServicesPolicyIsExportedOnlyForThatService() {
        String policy = "{name: own, endpoint: pay/*, service: cart, timeout: {total: 1s}}";

        assertThat(export(policy, ROUTES).reasons("own", LEFT_OUT)).containsOnlyKeys("service");
        assertThat(Exported.of(policy, Exported.request(MeshFormat.ENVOY_GATEWAY, ROUTES, "cart", false))
                        .at(KIND, "spec.timeout.http.requestTimeout"))
                .containsExactly("1s");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            calls: 600, per: 1m                       | [{local: {rules: [{limit: {requests: 600, unit: Minute}}]}}]
            calls: 25, per: 10s                       | [{local: {rules: [{limit: {requests: 2, unit: Second}}]}}]
            calls: 5, per: 10s                        | [{local: {rules: [{limit: {requests: 30, unit: Minute}}]}}]
            calls: 1, per: 7m                         | [{local: {rules: [{limit: {requests: 8, unit: Hour}}]}}]
            calls: 1, observeOnly: true               | []
            calls: 1, observeOnly: true, scope: fleet | [{global: {rules: [{limit: {requests: 1, unit: Second}, shadowMode: true}]}}]
            """)
    void aRateLimitKeepsItsRateAndOneThatObservesRejectsNothing(String limit, String expected) {
        Exported exported = export("{name: pay, endpoint: pay/*, rateLimit: {" + limit + "}}", ROUTES);

        assertThat(exported.at(KIND, "spec.rateLimit")).isEqualTo(yaml(expected));
    }

    @Test
    void besideAgentsItOnlyEjectsAndNeverRetries() {
        Exported exported = Exported.of(FULL, Exported.request(MeshFormat.ENVOY_GATEWAY, ROUTES, null, true));

        assertThat(exported.at(KIND, "spec")).containsExactly(yaml("""
                targetRefs: [{group: gateway.networking.k8s.io, kind: HTTPRoute, name: pay}]
                retry: {numRetries: 0}
                healthCheck:
                  passive: {consecutive5XxErrors: 4, interval: 1s500ms, baseEjectionTime: 1s500ms, maxEjectionPercent: 50}
                """));
    }

    private static Exported export(String policies, String routes) {
        return Exported.of(MeshFormat.ENVOY_GATEWAY, policies, routes);
    }
}
