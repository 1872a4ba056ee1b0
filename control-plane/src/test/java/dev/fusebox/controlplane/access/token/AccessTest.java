package dev.fusebox.controlplane.access.token;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.anonymous;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;

import dev.fusebox.controlplane.Api;
import dev.fusebox.controlplane.FakeAgent;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import io.restassured.http.Cookie;
import io.restassured.response.Response;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class AccessTest {

    @Test
    void onlyTheAgentTokenOpensTheStream() {
        try (FakeAgent stranger = new FakeAgent("wrong", hello("stranger", "1"));
                FakeAgent admin = new FakeAgent(Api.ADMIN_TOKEN, hello("stranger", "2"))) {
            assertThat(stranger.awaitEnd().getCode()).isEqualTo(Status.Code.UNAUTHENTICATED);
            assertThat(admin.awaitEnd().getCode()).isEqualTo(Status.Code.PERMISSION_DENIED);
        }
        list("/agents", "stranger").body("items", empty());
    }

    @Test
    void signingInGivesAnHttpOnlyCookieThatWorksUntilSigningOut() {
        Cookie cookie = cookie(signIn("token", Api.ADMIN_TOKEN + "\n"));
        assertThat(cookie.isHttpOnly()).isTrue();
        assertThat(cookie.getValue()).doesNotContain(Api.ADMIN_TOKEN);
        anonymous()
                .cookie(cookie)
                .get("/session")
                .then()
                .body("role", equalTo("admin"), "environment", equalTo("testing"));

        anonymous().cookie(cookie).delete("/session").then().statusCode(204);

        anonymous().cookie(cookie).get("/session").then().statusCode(401);
    }

    @Test
    void aWrongTokenOrTheAgentsCannotSignIn() {
        assertProblem(signIn("token", "wrong"), 401, "token", "does not know");
        assertProblem(signIn("token", Api.AGENT_TOKEN), 403, "token", "agent token");
    }

    @Test
    void aLinkWorksOnceAndItsCodeIsNoCookie() {
        String code = admin().post("/sign-in-links").<String>path("path").replace("/sign-in#code=", "");
        String cookieName = cookie(signIn("token", Api.ADMIN_TOKEN)).getName();
        anonymous().cookie(cookieName, code).get("/session").then().statusCode(401);

        signIn("code", code).then().statusCode(200);

        assertProblem(signIn("code", code), 401, "code", "has been used");
    }

    @Test
    void anotherOriginCannotWriteWithTheCookie() {
        Cookie cookie = cookie(signIn("token", Api.ADMIN_TOKEN));

        assertProblem(
                anonymous().cookie(cookie).header("Sec-Fetch-Site", "same-site").post("/sign-in-links"),
                403,
                null,
                "origin");
        assertProblem(
                anonymous()
                        .cookie(cookie)
                        .header("Origin", "http://localhost:1")
                        .post("/sign-in-links"),
                403,
                null,
                "origin");

        anonymous()
                .cookie(cookie)
                .header("Origin", RestAssured.baseURI + ":" + RestAssured.port)
                .post("/sign-in-links")
                .then()
                .statusCode(200);
    }

    private static Response signIn(String field, String secret) {
        return anonymous().body(Map.of(field, secret)).post("/session");
    }

    private static Cookie cookie(Response response) {
        return response.then()
                .statusCode(200)
                .extract()
                .detailedCookies()
                .asList()
                .get(0);
    }
}
