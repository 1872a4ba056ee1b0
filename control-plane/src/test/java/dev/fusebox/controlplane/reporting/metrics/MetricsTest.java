package dev.fusebox.controlplane.reporting.metrics;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.savePolicy;
import static dev.fusebox.controlplane.Api.unique;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.protocol.v1.BreakerState;
import dev.fusebox.protocol.v1.EndpointState;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

@QuarkusTest
class MetricsTest {

    @Test
    void theyCountTheFleetAndNoLabelIsAName() throws InterruptedException {
        String service = unique("service");
        try (FakeAgent agent = new FakeAgent(hello(service, "1"))) {
            agent.acknowledge(agent.nextSnapshot());
            savePolicy(unique("policy"), service, 10);
            agent.acknowledge(agent.nextSnapshot());
            admin().get("/policies/" + service);

            eventually(() -> {
                agent.report(EndpointState.newBuilder().setEndpoint("e").setState(BreakerState.BREAKER_STATE_OPEN));
                assertThat(given().accept("text/plain").get("/q/metrics").asString())
                        .containsPattern("fusebox_agents\\{status=\"in-sync\",?} [1-9]")
                        .containsPattern("fusebox_circuits\\{state=\"open\",?} [1-9]")
                        .containsPattern("fusebox_delivery_seconds_bucket\\{le=\"\\+Inf\",?} [1-9]")
                        .containsPattern("fusebox_streams [1-9]")
                        .contains("fusebox_database_up 1", "fusebox_overrides ", "fusebox_silent_services ")
                        .contains(
                                "fusebox_dropped_total{kind=\"traffic\"",
                                "fusebox_refused_streams_total{cause=\"token\"")
                        .doesNotContain(service);
            });
        }
    }

    /** Each line of the baseline is a series, so its labels and their values are kept too. */
    @Test
    void everySeriesThatWasReleasedIsKept() throws IOException {
        List<String> released = Files.readAllLines(Path.of("../compatibility/baselines/server-metrics.txt"));

        eventually(() -> assertThat(given().accept("text/plain")
                        .get("/q/metrics")
                        .asString()
                        .lines()
                        .filter(line -> line.startsWith("fusebox_"))
                        .map(line -> line.substring(0, line.lastIndexOf(' ')).replace(",}", "}")))
                .containsExactlyInAnyOrderElementsOf(released));
    }

    @Test
    void everyMetricThatAnAlertRuleNamesExists() throws IOException {
        List<String> named = Pattern.compile("fusebox_\\w+")
                .matcher(Files.readString(Path.of("../deploy/helm/alerts.yml")))
                .results()
                .map(MatchResult::group)
                .toList();
        String metrics = given().accept("text/plain").get("/q/metrics").asString();

        assertThat(named).isNotEmpty().allSatisfy(name -> assertThat(metrics).containsPattern("(?m)^" + name + "[{ ]"));
    }
}
