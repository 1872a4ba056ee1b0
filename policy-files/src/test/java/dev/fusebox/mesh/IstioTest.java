package dev.fusebox.mesh;

import static dev.fusebox.importer.settings.Outcome.APPROXIMATED;
import static dev.fusebox.importer.settings.Outcome.CARRIED_OVER;
import static dev.fusebox.importer.settings.Outcome.LEFT_OUT;
import static dev.fusebox.mesh.Exported.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IstioTest {
    private static final String HOSTS = "pay: pay.shop";
    private static final String FULL = """
            name: pay
            endpoint: pay/*
            timeout: {perAttempt: 1.5s, total: 2d}
            breaker: {failureRatePercent: 25, windowCalls: 10, openFor: 2m}
            retry: {maxAttempts: 4, statuses: [503, 429, 599], budgetPercent: 12.5}
            rateLimit: {calls: 5}
            bulkhead: {maxConcurrent: 40, maxWait: 1s}
            """;

    @Test
    void onlyReadsAreRetriedOnceTheyMayHaveArrived() {
        assertThat(routes(export(FULL))).isEqualTo(yaml("""
                - name: pay
                  match: [{method: {regex: GET|HEAD}}]
                  timeout: 48h
                  retries: {attempts: 3, perTryTimeout: 1s500ms, backoff: 100ms, retryOn: "connect-failure,refused-stream,reset,429,503"}
                - name: pay
                  timeout: 48h
                  retries: {attempts: 3, perTryTimeout: 1s500ms, backoff: 100ms, retryOn: "connect-failure,refused-stream"}
                """));
    }

    @Test
    void theHostGetsEjectionALimitAndABudget() {
        Exported exported = export(FULL);

        assertThat(exported.at("DestinationRule", "spec")).containsExactly(yaml("""
                host: pay.shop
                trafficPolicy:
                  connectionPool: {http: {http2MaxRequests: 40}}
                  outlierDetection: {consecutive5xxErrors: 3, interval: 10s, baseEjectionTime: 2m, maxEjectionPercent: 50}
                  retryBudget: {percent: 12.5, minRetryConcurrency: 10}
                """));
        assertThat(exported.reasons("pay", LEFT_OUT)).containsOnlyKeys("rateLimit.calls", "bulkhead.maxWait");
        assertThat(exported.reasons("pay", APPROXIMATED).get("retry.statuses")).contains("dropped");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "retry: {maxAttempts: 1}", "retry: {enabled: false, maxAttempts: 5}"})
    void withNoRetryIstiosOwnAreOffAndTheAttemptsTimeoutIsTheRoutes(String retry) {
        Exported exported = export("{name: pay, endpoint: pay/*, timeout: {perAttempt: 2s, total: 5s}, " + retry + "}");

        assertThat(routes(exported)).isEqualTo(yaml("[{name: pay, timeout: 2s, retries: {attempts: 0}}]"));
    }

    @Test
    void narrowerRoutesComeFirstAndInheritAsInAnAgent() {
        Exported exported = export("""
                - {name: all, endpoint: "*", timeout: {total: 9s}}
                - {name: bare, endpoint: pay, timeout: {total: 8s}}
                - {name: post, endpoint: pay/POST, retry: {maxAttempts: 2}}
                - {name: under, endpoint: pay/GET /v1.0/*, timeout: {total: 3s}}
                - {name: item, endpoint: "pay/GET /v1.0/{id}", breaker: {probes: 2}}
                - {name: new, endpoint: pay/GET /v1.0/new, timeout: {enabled: false}}
                - {name: grpc, endpoint: pay/shop.Pay/*, timeout: {total: 4s}}
                - {name: charge, endpoint: pay/charge, timeout: {total: 1s}}
                """);

        assertThat(routes(exported)).isEqualTo(yaml("""
                - {name: grpc, match: [{uri: {prefix: /shop.Pay/}}], timeout: 4s, retries: {attempts: 0}}
                - {name: new, match: [{method: {exact: GET}, uri: {exact: /v1.0/new}}], retries: {attempts: 0}}
                - {name: item, match: [{method: {exact: GET}, uri: {regex: '/v1\\.0/[^/]+'}}], timeout: 3s, retries: {attempts: 0}}
                - {name: under, match: [{method: {exact: GET}, uri: {prefix: /v1.0/}}], timeout: 3s, retries: {attempts: 0}}
                - name: post
                  match: [{method: {exact: POST}}]
                  timeout: 8s
                  retries: {attempts: 1, retryOn: "connect-failure,refused-stream", backoff: 100ms}
                - {name: bare, timeout: 8s, retries: {attempts: 0}}
                """));
        assertThat(exported.at("DestinationRule", "spec")).isEmpty();
        assertThat(exported.reasons("all", LEFT_OUT).get("timeout.total")).contains("more specific");
        assertThat(exported.reasons("item", LEFT_OUT).get("breaker.probes")).contains("whole host");
        assertThat(exported.reasons("post", LEFT_OUT)).containsKey("retry.budgetPercent");
        assertThat(exported.reasons("new", CARRIED_OVER)).containsKey("timeout.enabled");
        assertThat(exported.reasons("charge", LEFT_OUT).get("endpoint")).contains("whole policy");
    }

    @Test
    void aServicesPolicyReachesOnlyItsPodsAndTheOthersKeepARoute() {
        Exported exported = export(
                "{name: own, endpoint: pay/*, service: cart, timeout: {total: 1s}, bulkhead: {maxConcurrent: 2}}");

        assertThat(routes(exported)).isEqualTo(yaml("""
                - {name: own, match: [{sourceLabels: {app: cart}}], timeout: 1s, retries: {attempts: 0}}
                - {}
                """));
        assertThat(exported.at("DestinationRule", "spec.workloadSelector"))
                .containsExactly(yaml("matchLabels: {app: cart}"));
    }

    @Test
    void oneServicesExportHasNoLabelsAndStaysInItsNamespace() {
        Exported exported = Exported.of("""
                - {name: own, endpoint: pay/*, service: Cart 1, timeout: {total: 1s}}
                - {name: other, endpoint: pay/GET, service: mail, timeout: {total: 2s}}
                - {name: all, endpoint: "*", bulkhead: {maxConcurrent: 2}}
                """, Exported.request(MeshFormat.ISTIO, HOSTS, "Cart 1", false));

        assertThat(routes(exported)).isEqualTo(yaml("[{name: own, timeout: 1s, retries: {attempts: 0}}]"));
        assertThat(exported.at("VirtualService", "spec.exportTo")).containsExactly(List.of("."));
        assertThat(exported.at("DestinationRule", "spec.exportTo")).containsExactly(List.of("."));
    }

    @Test
    void aPortsSettingsAreWholeSinceTheyInheritNothing() {
        Exported exported = export("""
                - {name: pay, endpoint: pay/*, breaker: {}}
                - {name: port, endpoint: "pay:8080/*", bulkhead: {maxConcurrent: 2}, timeout: {total: 1s}}
                """);

        assertThat(exported.at("DestinationRule", "spec.trafficPolicy.portLevelSettings"))
                .containsExactly(yaml("""
                - port: {number: 8080}
                  connectionPool: {http: {http2MaxRequests: 2}}
                  outlierDetection: {consecutive5xxErrors: 10, interval: 10s, baseEjectionTime: 30s, maxEjectionPercent: 50}
                """));
        assertThat(routes(exported).get(0))
                .isEqualTo(yaml("{name: port, match: [{port: 8080}], timeout: 1s, retries: {attempts: 0}}"));
    }

    @Test
    void portsShareOneHostAndKeepTheirOwnNumbers() {
        String policies = """
                - {name: a, endpoint: "pay:8080/*", timeout: {total: 1s}}
                - {name: b, endpoint: "pay:9090/*", timeout: {total: 2s}}
                """;

        assertThat(Exported.of(MeshFormat.ISTIO, policies, "mail: mail.shop")
                        .export()
                        .unmapped())
                .containsExactly("pay");
        assertThatThrownBy(() -> Exported.of(MeshFormat.ISTIO, policies, "'pay:8080': pay.shop"))
                .hasMessageContaining("must name pay, not \"pay:8080\"");
        assertThat(routes(export(policies))).isEqualTo(yaml("""
                - {name: a, match: [{port: 8080}], timeout: 1s, retries: {attempts: 0}}
                - {name: b, match: [{port: 9090}], timeout: 2s, retries: {attempts: 0}}
                - {}
                """));
    }

    @Test
    void onlyAPortWithSettingsOfItsOwnLosesTheBudget() {
        Exported exported = export("""
                - {name: pay, endpoint: pay/*, retry: {}}
                - {name: a, endpoint: "pay:8080/*", bulkhead: {maxConcurrent: 2}}
                - {name: b, endpoint: "pay:9090/*", timeout: {total: 2s}}
                """);

        assertThat(exported.reasons("pay", LEFT_OUT).get("retry.budgetPercent"))
                .contains("8080")
                .doesNotContain("9090");
        assertThat(exported.reasons("pay", APPROXIMATED)).containsKey("retry.budgetPercent");
    }

    @ParameterizedTest
    @CsvSource({
        "GET /items/export*,      GET /items/{id}",
        "GET /items/export,       GET /items/export*",
        "GET /items/{id},         GET /items/*",
        "GET /items/{id}/reviews, GET /items/{id}/*",
        "GET /items/{id}/new*,    GET /items/{id}/{part}",
        "GET /items/{id}.json,    GET /items/{id}",
        "shop.Pay/Find,           POST /shop.Pay/*",
        "GET /*,                  GET"
    })
    void ofTwoPathsThatOverlapTheNarrowerComesFirst(String narrow, String wide) {
        Exported exported =
                export("[{name: wide, endpoint: 'pay/" + wide + "'}, {name: narrow, endpoint: 'pay/" + narrow + "'}]");

        assertThat(routes(exported))
                .<Object>extracting(route -> ((Map<?, ?>) route).get("name"))
                .containsExactly("narrow", "wide", null);
    }

    @Test
    void theNotesSayWhereToApplyAndWhatEjectionTurnsOn() {
        assertThat(export(FULL).export().notes())
                .anyMatch(note -> note.contains("root namespace"))
                .anyMatch(note -> note.contains("locality failover"));
        assertThat(Exported.of(
                                "{name: pay, endpoint: pay/*, retry: {}}",
                                Exported.request(MeshFormat.ISTIO, HOSTS, "cart", false))
                        .export()
                        .notes())
                .anyMatch(note -> note.contains("namespace of cart"))
                .noneMatch(note -> note.contains("locality failover"));
    }

    @Test
    void aBreakerThatObservesEjectsNothing() {
        Exported exported = export("{name: pay, endpoint: pay/*, breaker: {observeOnly: true, openFor: 1s}}");

        assertThat(exported.at("DestinationRule", "spec")).isEmpty();
        assertThat(exported.reasons("pay", LEFT_OUT)).containsOnlyKeys("breaker.observeOnly", "breaker.openFor");
    }

    @Test
    void besideAgentsItOnlyEjectsAndNeverRetries() {
        Exported exported =
                Exported.of(FULL, Exported.request(MeshFormat.ISTIO, HOSTS + "\nmail: mail.shop", null, true));

        assertThat(exported.at("VirtualService", "spec.http"))
                .containsExactly(
                        yaml("[{retries: {attempts: 0}, route: [{destination: {host: mail.shop}}]}]"),
                        yaml("[{retries: {attempts: 0}, route: [{destination: {host: pay.shop}}]}]"));
        assertThat(exported.at("DestinationRule", "spec.trafficPolicy"))
                .containsExactly(
                        yaml(
                                "outlierDetection: {consecutive5xxErrors: 3, interval: 10s, baseEjectionTime: 2m, maxEjectionPercent: 50}"));
        assertThat(exported.reasons("pay", LEFT_OUT)).containsEntry("timeout.total", "The agent does this.");
    }

    private static Exported export(String policies) {
        return Exported.of(MeshFormat.ISTIO, policies, HOSTS);
    }

    /** Each must lead to the host, which is then left out. */
    private static List<?> routes(Exported exported) {
        List<Object> services = exported.at("VirtualService", "spec.http");
        assertThat(services).hasSize(1);
        List<?> routes = (List<?>) services.get(0);
        routes.forEach(route ->
                assertThat(((Map<?, ?>) route).remove("route")).isEqualTo(yaml("[{destination: {host: pay.shop}}]")));
        return routes;
    }
}
