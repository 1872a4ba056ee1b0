package dev.fusebox.controlplane.platform.api;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.bearer;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.newToken;
import static dev.fusebox.controlplane.Api.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasSize;

import dev.fusebox.controlplane.platform.store.Sql;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import jakarta.inject.Inject;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

@QuarkusTest
class IdempotencyTest {
    private final String service = unique("service");
    private final String key = unique("key");
    private final Map<String, String> order =
            Map.of("action", "force-open", "endpoint", "payments/*", "service", service, "reason", "Down");

    @Inject
    Sql sql;

    @Test
    void aRepeatedOrderIsStartedOnceAndGetsTheSameReply() {
        Response first = keyed().body(order).post("/overrides");
        Response second = keyed().body(order).post("/overrides");

        second.then().statusCode(201).header("Idempotent-Replayed", "true");
        assertThat(second.asString()).isEqualTo(first.asString());
        list("/overrides", service).body("items", hasSize(1));
    }

    @Test
    void aRepeatedExtensionIsAddedOnceAndARepeatedReleaseIsNoError() {
        String route = "/overrides/" + admin().body(order).post("/overrides").path("id");
        String end = keyed().body(Map.of("extendBy", "30m")).patch(route).path("expiresAt");

        keyed().body(Map.of("extendBy", "30m")).patch(route).then().statusCode(200);

        list("/overrides", service).body("items.expiresAt", contains(end));
        for (int sending = 0; sending < 2; sending++) {
            admin().header("Idempotency-Key", key + "-release")
                    .delete(route)
                    .then()
                    .statusCode(200);
        }
    }

    @Test
    void ofManyAttemptsAtOnceOneIsMadeAndAllGetItsReply() throws Exception {
        ExecutorService senders = Executors.newFixedThreadPool(8);
        Set<String> ids = new HashSet<>();
        try {
            Callable<Response> send = () -> keyed().body(order).post("/overrides");
            for (Future<Response> reply : senders.invokeAll(Collections.nCopies(8, send))) {
                ids.add(reply.get().then().statusCode(201).extract().path("id"));
            }
        } finally {
            senders.shutdown();
        }

        assertThat(ids).hasSize(1);
        list("/overrides", service).body("items", hasSize(1));
    }

    @Test
    void aKeyFitsOneRequestOfOneCallerAndIsNotUsedUpByARefusal() {
        keyed().body(Map.of("action", "force-open")).post("/overrides").then().statusCode(400);
        keyed().body(order).post("/overrides").then().statusCode(201);

        assertProblem(
                keyed().body(Map.of("endpoint", service)).post("/resets"), 422, "Idempotency-Key", "another request");
        bearer(newToken("operator")).header("Idempotency-Key", key).body(order).post("/overrides");
        list("/overrides", service).body("items", hasSize(2));
    }

    @Test
    void aRepeatGivesATokensSecretAgainThoughTheDatabaseCannot() {
        Map<String, String> request = Map.of("name", unique("token"), "role", "viewer");
        String secret = keyed().body(request).post("/tokens").path("secret");

        keyed().body(request).post("/tokens").then().body("secret", equalTo(secret));
        assertThat(sql.query(Map.class, "select * from idempotency_key").toString())
                .doesNotContain(secret);
    }

    @Test
    void aWriteWhoseServerDiedBeforeItsReplyIsNotMadeAgain() {
        keyed().body(order).post("/overrides");
        sql.update("update idempotency_key set reply = null");

        assertProblem(keyed().body(order).post("/overrides"), 409, "Idempotency-Key", "made already");
        list("/overrides", service).body("items", hasSize(1));
    }

    private RequestSpecification keyed() {
        return admin().header("Idempotency-Key", key);
    }
}
