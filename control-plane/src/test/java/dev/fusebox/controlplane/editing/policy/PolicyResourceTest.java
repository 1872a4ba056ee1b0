package dev.fusebox.controlplane.editing.policy;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.json;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.savePolicy;
import static dev.fusebox.controlplane.Api.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasItem;

import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import io.restassured.config.EncoderConfig;
import io.restassured.http.ContentType;
import io.restassured.path.json.JsonPath;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class PolicyResourceTest {
    private final String name = unique("policy");
    private final String service = unique("service");
    private final String path = "/policies/" + name;

    @Test
    void aSavedPolicyComesBackAsWrittenAndCanBeSentBackWithoutMakingAVersion() {
        admin().body(json(
                        "{'endpoint': 'payments/POST /charge <é>', 'service': '%s', 'breaker': {'openFor': '60s', 'failureRatePercent': 12.5}}",
                        service))
                .put(path)
                .then()
                .statusCode(201)
                .header("ETag", "\"1\"");

        String read = admin().get(path)
                .then()
                .body(
                        "name",
                        equalTo(name),
                        "endpoint",
                        equalTo("payments/POST /charge <é>"),
                        "updatedBy",
                        equalTo("admin"))
                .body("breaker", equalTo(Map.of("openFor", "60s", "failureRatePercent", 12.5f)))
                .extract()
                .asString();

        admin().body(read.replace("60s", "1m")).put(path).then().statusCode(200).body("version", equalTo(1));
        list("/events", service).body("items.type", contains("policy-created"));
        admin().queryParam("endpoint", "payments/POST /charge <é>")
                .get("/policies")
                .then()
                .body("items.name", hasItem(name));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'endpoint': 'e', 'breaker': {'openFor': 30}}              | breaker.openFor            | with a unit
            {'endpoint': 'e', 'breaker': {'failureRatePercent': 0.5}}  | breaker.failureRatePercent | from 1 to 100
            {'endpoint': 'e', 'breaker': {'windowCals': 5}}            | breaker.windowCals         | did you mean windowCalls?
            {'endpoint': 'e', 'name': 'other'}                         | name                       | in the path
            {'endpoint': 'a\\u0000'}                                   | endpoint                   | printable
            ``                                                         | endpoint                   | required
            {'endpoint': 'e', 'endpoint': 'f'}                         |                            | Duplicate field
            {'endpoint': 'e',}                                         |                            | line 1, column 18
            {'endpoint': 'e'} {}                                       |                            | not valid JSON
            []                                                         |                            | JSON object
            """)
    void aBadBodyIsRefusedWithItsCauseAndNothingIsSaved(String body, String field, String detail) {
        assertProblem(admin().body(json(body)).put(path), 400, field, detail);

        assertProblem(admin().get(path + "/history"), 404, null, name);
    }

    @Test
    void aBodyFromAWindowsEditorSentByPlainCurlIsTheSameBody() {
        byte[] body = ("\uFEFF" + json("{\r\n'endpoint': 'é & 5%%',\r\n'service': '%s'}\r\n", service))
                .getBytes(StandardCharsets.UTF_8);
        String form = "application/x-www-form-urlencoded";
        EncoderConfig raw = EncoderConfig.encoderConfig().encodeContentTypeAs(form, ContentType.BINARY);

        admin().config(RestAssured.config().encoderConfig(raw))
                .contentType(form)
                .body(body)
                .put(path)
                .then()
                .statusCode(201)
                .body("endpoint", equalTo("é & 5%"));
    }

    @ParameterizedTest
    @ValueSource(ints = {(1 << 20) + 1, 20 << 20})
    void aBodyPastTheLimitIsRefused(int bytes) {
        assertProblem(admin().body(" ".repeat(bytes)).put(path), 413, null, "1 MB");
    }

    @Test
    void aStaleWriteIsRefusedAndSaysWhoCameFirst() {
        savePolicy(name, service, 10);
        savePolicy(name, service, 20);
        String body = json("{'endpoint': 'e', 'service': '%s'}", service);

        assertProblem(admin().header("If-Match", "\"1\"").body(body).put(path), 412, null, "changed by admin");
        assertProblem(admin().header("If-Match", "\"1\"").delete(path), 412, null, "version 2");
        assertProblem(admin().header("If-None-Match", "*").body(body).put(path), 412, "name", "already exists");

        admin().header("If-Match", "W/\"2\"")
                .body(body)
                .put(path)
                .then()
                .statusCode(200)
                .header("ETag", "\"3\"");
    }

    @Test
    void ofManyWritersWithTheSameVersionExactlyOneWins() {
        savePolicy(name, service, 10);

        List<CompletableFuture<Integer>> writes = IntStream.range(0, 8)
                .mapToObj(i -> admin().header("If-Match", "\"1\"")
                        .body(json("{'endpoint': 'e%s', 'service': '%s'}", i, service)))
                .map(request -> CompletableFuture.supplyAsync(
                        () -> request.put(path).statusCode(), task -> new Thread(task).start()))
                .toList();

        assertThat(writes)
                .extracting(CompletableFuture::join)
                .containsOnly(200, 412)
                .containsOnlyOnce(200);
    }

    @Test
    void aSecondPolicyForTheSameEndpointAndServiceIsRefused() {
        savePolicy(name, service, 10);

        assertProblem(
                admin().body(json("{'endpoint': 'payments/*', 'service': '%s'}", service))
                        .put(path + "-2"),
                409,
                "endpoint",
                name);
    }

    @Test
    void aRollbackIsANewVersionAndBringsBackADeletedPolicy() {
        savePolicy(name, service, 10);
        savePolicy(name, service, 20);

        admin().body(json("{'version': 1}"))
                .post(path + "/rollback")
                .then()
                .body("version", equalTo(3), "breaker.failureRatePercent", equalTo(10));
        admin().delete(path).then().statusCode(200).body("version", equalTo(4));
        assertProblem(admin().get(path), 404, null, name);
        assertProblem(admin().delete(path), 404, null, name);
        assertProblem(admin().body(json("{'version': 4}")).post(path + "/rollback"), 400, "version", "not a deletion");
        admin().post(path + "/rollback").then().body("version", equalTo(5), "breaker.failureRatePercent", equalTo(10));

        admin().get(path + "/history").then().body("items.restoredFrom", contains(3, null, 1, null, null));
        list("/events", service)
                .body(
                        "items.type",
                        contains(
                                "policy-rolled-back",
                                "policy-deleted",
                                "policy-rolled-back",
                                "policy-updated",
                                "policy-created"));
    }

    @ParameterizedTest
    @CsvSource({"/policies,name", "/events,policy"})
    void pagesCoverAListOnceEach(String route, String key) {
        List<String> names = IntStream.range(0, 5).mapToObj(i -> name + "-" + i).toList();
        names.forEach(each -> admin().body(json("{'endpoint': '%s', 'service': '%s'}", each, service))
                .put("/policies/" + each));

        List<String> seen = new ArrayList<>();
        String cursor = "";
        while (cursor != null) {
            JsonPath page = admin().queryParams("service", service, "limit", 2, "cursor", cursor)
                    .get(route)
                    .jsonPath();
            assertThat(page.getList("items")).hasSizeBetween(1, 2);
            seen.addAll(page.getList("items." + key));
            cursor = page.getString("nextCursor");
        }

        assertThat(seen).containsExactlyInAnyOrderElementsOf(names);
        assertProblem(admin().queryParam("cursor", "!").get(route), 400, "cursor", "nextCursor");
        assertProblem(admin().queryParam("limit", "all").get(route), 400, "limit", "1 to 1000");
    }
}
