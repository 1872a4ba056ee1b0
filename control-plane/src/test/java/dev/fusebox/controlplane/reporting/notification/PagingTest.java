package dev.fusebox.controlplane.reporting.notification;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.bearer;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.newToken;
import static dev.fusebox.controlplane.Api.unique;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.hasSize;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fusebox.controlplane.Approvals;
import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.BreakerState;
import dev.fusebox.protocol.v1.EndpointState;
import dev.fusebox.protocol.v1.Goodbye;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class PagingTest {
    private static final String RUNBOOK = "https://wiki.example/payments";

    private final String dependency = unique("payments");
    private final String checkout = unique("checkout");
    private final String search = unique("search");
    private final List<String> targets = new ArrayList<>();
    private final List<FakeAgent> agents = new ArrayList<>();
    private PagerDutyMock pagerDuty;
    private Receiver receiver;

    @Inject
    Sql sql;

    @BeforeEach
    void listen() throws IOException {
        pagerDuty = new PagerDutyMock();
        receiver = new Receiver();
    }

    @AfterEach
    void stop() {
        Approvals.require(false);
        targets.forEach(id -> admin().delete("/notification-targets/" + id));
        agents.forEach(agent -> agent.send(AgentMessage.newBuilder().setGoodbye(Goodbye.getDefaultInstance())));
        List.of(dependency, checkout).forEach(policy -> admin().delete("/policies/" + policy));
        eventually(
                () -> admin().get("/circuits?dependency=" + dependency).then().body("items", hasSize(0)));
        agents.forEach(FakeAgent::close);
        pagerDuty.close();
        receiver.close();
        assertThat(pagerDuty.refusals).isEmpty();
    }

    @Test
    void oneIncidentOpensThroughA429IsUpdatedAsItSpreadsAndIsResolvedWhenAllHaveRecovered() {
        admin().body(Map.of("endpoint", dependency + "/*", "owner", "cards", "runbook", RUNBOOK))
                .put("/policies/" + dependency);
        admin().body(Map.of(
                        "endpoint",
                        dependency + "/*",
                        "service",
                        checkout,
                        "owner",
                        "shop",
                        "runbook",
                        RUNBOOK + "-shop"))
                .put("/policies/" + checkout)
                .then()
                .statusCode(201);
        pagerDuty.throttled.set(1);
        addPager(Map.of("dependencies", List.of(dependency)));
        add("alertmanager", "/am/", Map.of("dependencies", List.of(dependency), "authorization", "Bearer hush\n"));

        FakeAgent first = tripped(checkout, "/charge");
        awaitEvents(1);
        FakeAgent second = tripped(search, "/quote");
        awaitEvents(2);
        eventually(() -> assertThat(receiver.about(search)).isNotEmpty());
        sql.update("update incident set queued_at = now() - interval '1 minute'");
        eventually(() -> assertThat(receiver.about(search)).hasSizeGreaterThan(1));
        assertThat(pagerDuty.openAlerts).hasSize(1);
        first.report(dependency + "/charge", BreakerState.BREAKER_STATE_CLOSED);
        awaitEvents(3);
        assertThat(pagerDuty.openAlerts).hasSize(1);
        second.report(dependency + "/quote", BreakerState.BREAKER_STATE_CLOSED);
        awaitEvents(4);

        assertThat(pagerDuty.openAlerts).isEmpty();
        assertThat(pagerDuty.events)
                .extracting(event -> event.at("/payload/summary").asText().replace(dependency, "payments"))
                .containsExactly(
                        "[testing] 1 circuit to payments opened.",
                        "[testing] 2 circuits to payments opened.",
                        "[testing] 1 circuit to payments opened.",
                        "");
        JsonNode opening = pagerDuty.events.get(0);
        assertThat(opening.at("/payload/group").asText()).isEqualTo("cards");
        assertThat(opening.at("/links/0/href").asText()).isEqualTo(RUNBOOK);
        eventually(() -> assertThat(receiver.about("recovered")).hasSize(1));
        assertThat(Instant.parse(receiver.about("recovered").get(0).json().getString("[0].endsAt")))
                .isBefore(Instant.now());
        assertThat(receiver.about(dependency)).allSatisfy(alert -> {
            assertThat(alert.path()).isEqualTo("/am/api/v2/alerts");
            assertThat(alert.headers().getFirst("Authorization")).isEqualTo("Bearer hush");
            assertThat(alert.json().getMap("[0].labels"))
                    .isEqualTo(Map.of(
                            "alertname",
                            "FuseboxDependencyFailing",
                            "severity",
                            "critical",
                            "dependency",
                            dependency,
                            "environment",
                            "testing",
                            "owner",
                            "cards"));
        });
        assertThat(sql.query(Map.class, "select * from notification_target").toString()
                        + admin().get("/notification-targets").asString()
                        + admin().get("/notifications").asString())
                .doesNotContain(PagerDutyMock.KEY, "hush");
    }

    @Test
    void aDroppedTriggerOrResolveIsSentAgainButNoRefusedOneAndALongAbsenceResolves() {
        String target =
                add("pagerduty", "", Map.of("dependencies", List.of(dependency), "routingKey", PagerDutyMock.KEY));
        receiver.answer("trigger", 410, "");
        receiver.answer("resolve", 410, "");
        receiver.answer("resolve", 400, "");
        FakeAgent agent = tripped(checkout, "/charge");
        reviveOnceGone(target);
        eventually(() -> assertThat(receiver.about(dependency)).hasSize(2));

        agent.send(AgentMessage.newBuilder().setGoodbye(Goodbye.getDefaultInstance()));
        agents.remove(agent);
        eventually(() -> assertThat(sql.update("""
                update alarm set alarm = alarm || jsonb_build_object('goneSince', now() - interval '16 minutes')
                where starts_with(endpoint, ?) and alarm ->> 'goneSince' is not null
                """, dependency)).isOne());
        agent.close();
        reviveOnceGone(target);

        eventually(() -> assertThat(sql.query(Map.class, "select from incident where dependency = ?", dependency))
                .isEmpty());
        assertThat(receiver.about("dedup_key"))
                .extracting(event -> event.json().getString("event_action"))
                .containsExactly("trigger", "trigger", "resolve", "resolve");
    }

    @Test
    void drillsAndObservingBreakersPageNobodyUntilAnOpeningIsReal() {
        FakeAgent drilled = connect(checkout);
        drilled.report(EndpointState.newBuilder()
                .setEndpoint(dependency + "/charge")
                .setState(BreakerState.BREAKER_STATE_OPEN)
                .setDrill(true));
        eventually(() -> admin().get("/circuits?service=" + checkout).then().body("items.drill", contains(true)));
        connect(search)
                .report(EndpointState.newBuilder()
                        .setEndpoint(dependency + "/quote")
                        .setState(BreakerState.BREAKER_STATE_OPEN)
                        .setObserveOnly(true));
        String pager = addPager(Map.of("dependencies", List.of(dependency)));
        add("json", "/all", Map.of("dependencies", List.of(dependency)));

        eventually(() -> assertThat(hurried(receiver.about(dependency))).hasSize(1));
        admin().post("/notification-targets/" + pager + "/test").then().statusCode(204);
        awaitEvents(2);
        assertThat(pagerDuty.events).noneMatch(event -> event.toString().contains(dependency));
        assertThat(pagerDuty.openAlerts).isEmpty();
        assertThat(receiver.about(checkout)).isEmpty();

        drilled.trip(dependency + "/charge");

        awaitEvents(3);
        assertThat(pagerDuty.events.get(2).toString()).contains(checkout).doesNotContain(search);
    }

    @Test
    void eachTargetHearsOnlyOfItsOwnCallsAndTypesWithTheirOwner() {
        admin().body(Map.of("endpoint", dependency + "/*", "owner", "cards", "runbook", RUNBOOK))
                .put("/policies/" + dependency);
        admin().body(Map.of("endpoint", dependency + "/*", "service", checkout, "owner", "shop"))
                .put("/policies/" + checkout);
        tripped(checkout, "/charge");
        tripped(search, "/charge");
        eventually(() -> admin().get("/circuits?state=open&dependency=" + dependency)
                .then()
                .body("items.owner", contains("shop", "cards"), "items.runbook", contains(RUNBOOK, RUNBOOK)));
        add("slack", "/shop", Map.of("services", List.of(checkout)));
        add(
                "json",
                "/cards",
                Map.of("dependencies", List.of(dependency), "types", List.of("circuit-opened", "change-requested")));
        add(
                "json",
                "/others",
                Map.of("services", List.of(unique("mail")), "dependencies", List.of(dependency + "-v2")));
        addPager(Map.of("dependencies", List.of(dependency), "types", List.of("circuit-failing")));
        eventually(() -> assertThat(hurried(receiver.about(dependency))).hasSize(2));

        for (Map<String, String> callers : List.of(Map.of("service", search), Map.<String, String>of())) {
            Map<String, String> order = new HashMap<>(callers);
            order.putAll(Map.of("action", "no-retries", "endpoint", dependency + "/*", "reason", "r"));
            admin().delete("/overrides/"
                            + admin().body(order).post("/overrides").path("id"))
                    .then()
                    .statusCode(200);
        }
        Approvals.require(true);
        Approvals.waiting(bearer(newToken("operator")).delete("/policies/" + dependency));
        targets.forEach(id -> admin().post("/notification-targets/" + id + "/test"));
        eventually(() -> assertThat(receiver.about("to test the target")).hasSize(3));
        awaitEvents(2);

        assertThat(texts("/others")).isEmpty();
        assertThat(pagerDuty.events).noneMatch(event -> event.toString().contains(dependency));
        assertThat(texts("/cards"))
                .satisfiesExactly(
                        text -> assertThat(text)
                                .contains(checkout, search)
                                .endsWith("Owner: shop, cards\nRunbook: " + RUNBOOK),
                        text -> assertThat(text).contains("asks for approval"));
        assertThat(texts("/shop"))
                .satisfiesExactly(
                        text -> assertThat(text)
                                .contains("1 circuit", "Owner: shop\n")
                                .doesNotContain(search),
                        text -> assertThat(text).contains("started", "for all services"),
                        text -> assertThat(text).contains("released", "for all services"),
                        text -> assertThat(text).contains("asks for approval"));
        assertThat(receiver.about("|Runbook>")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "pagerduty, dashboardUrl, http://127.0.0.1/, routingKey, is required",
        "pagerduty, routingKey, hush, routingKey, 32 characters",
        "slack, routingKey, " + PagerDutyMock.KEY + ", routingKey, only for pagerduty",
        "alertmanager, authorization, hush, authorization, Bearer TOKEN",
        "alertmanager, url, http://127.0.0.1/#/alerts, url, own address",
        "alertmanager, types, override-started, types, opens an incident",
        "json, types, circuit-open, types, must be one of",
        "json, dependencies, payments/*, dependencies, exact names"
    })
    void aTargetThatCannotWorkIsRefusedAndNoSecretRepeated(
            String format, String given, String value, String field, String words) {
        Map<String, Object> request =
                new HashMap<>(Map.of("name", dependency, "format", format, "url", receiver.origin()));
        request.put(given, given.endsWith("s") ? List.of(value) : value);

        Response refusal = admin().body(request).post("/notification-targets");

        assertProblem(refusal, 400, field, words);
        assertThat(refusal.asString()).doesNotContain("hush");
    }

    private List<String> texts(String path) {
        return receiver.about(dependency).stream()
                .filter(one -> one.path().equals(path))
                .map(one -> one.json().getString("text"))
                .toList();
    }

    /** Also ends the wait before a dropped message is queued again. */
    private void reviveOnceGone(String target) {
        eventually(() -> assertThat(hurried(sql.update(
                        "update notification_target set state = 'active' where id = ?::uuid and state = 'gone'",
                        target)))
                .isOne());
        sql.update("update incident set queued_at = now() - interval '1 minute' where dependency = ?", dependency);
    }

    private void awaitEvents(int count) {
        eventually(() -> assertThat(hurried(pagerDuty.events)).hasSize(count));
    }

    /** Ends the alarms' waits for others to gather, and for a recovery to settle. */
    private <T> T hurried(T soFar) {
        sql.update("""
                update alarm set alarm = alarm || jsonb_strip_nulls(jsonb_build_object(
                    'entered', now() - interval '1 minute',
                    'wellSince', case when alarm ->> 'wellSince' is not null then now() - interval '10 minutes' end))
                where starts_with(endpoint, ?)
                """, dependency);
        return soFar;
    }

    private FakeAgent connect(String service) {
        agents.add(new FakeAgent(hello(service, "1")));
        return agents.get(agents.size() - 1);
    }

    private FakeAgent tripped(String service, String operation) {
        FakeAgent agent = connect(service);
        agent.trip(dependency + operation);
        return agent;
    }

    private String addPager(Map<String, Object> route) {
        Map<String, Object> fields = new HashMap<>(route);
        fields.putAll(Map.of("url", pagerDuty.url(), "routingKey", PagerDutyMock.KEY));
        return add("pagerduty", "", fields);
    }

    private String add(String format, String path, Map<String, Object> fields) {
        Map<String, Object> request =
                new HashMap<>(Map.of("name", unique(format), "format", format, "url", receiver.origin() + path));
        request.putAll(fields);
        targets.add(admin().body(request)
                .post("/notification-targets")
                .then()
                .statusCode(201)
                .extract()
                .path("target.id"));
        return targets.get(targets.size() - 1);
    }
}
