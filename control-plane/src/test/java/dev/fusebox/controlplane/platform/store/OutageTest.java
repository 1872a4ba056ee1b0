package dev.fusebox.controlplane.platform.store;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.json;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.savePolicy;
import static dev.fusebox.controlplane.Api.unique;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;

import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.protocol.v1.BreakerState;
import dev.fusebox.protocol.v1.EndpointState;
import io.quarkus.credentials.CredentialsProvider;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.junit.jupiter.api.Test;

@QuarkusTest
class OutageTest {
    private final String service = unique("service");

    @Inject
    CredentialsProvider credentials;

    @ConfigProperty(name = "quarkus.datasource.jdbc.url")
    String url;

    @Test
    void withoutItsDatabaseTheServerIsAliveButNotReadyAndAfterwardsHasLostNothing() throws Exception {
        String policy = unique("policy");
        savePolicy(policy, service, 10);
        try (FakeAgent connected = new FakeAgent(hello(service, "connected"));
                Connection lifeline = outsideThePool();
                Statement sql = lifeline.createStatement()) {
            connected.nextSnapshot();
            sql.execute("alter role postgres nologin");
            try {
                sql.execute(
                        "select pg_terminate_backend(pid, 10000) from pg_stat_activity where backend_type = 'client backend' and pid <> pg_backend_pid()");

                given().get("/q/health/ready").then().statusCode(503);
                given().get("/q/health/live").then().statusCode(200);
                assertProblem(
                        admin().body(json("{'endpoint': 'e'}")).put("/policies/" + policy),
                        503,
                        null,
                        "database is unavailable");
                assertProblem(admin().get("/circuits"), 503, null, "database is unavailable");
                connected.report(EndpointState.newBuilder().setEndpoint("e").setState(BreakerState.BREAKER_STATE_OPEN));
                try (FakeAgent newcomer = new FakeAgent(hello(service, "newcomer"))) {
                    assertThat(newcomer.nextSnapshot().getPolicies(0).getName()).isEqualTo(policy);
                }
            } finally {
                sql.execute("alter role postgres login");
            }

            eventually(() -> given().get("/q/health/ready").then().statusCode(200));
            eventually(() -> list("/circuits", service).body("items.endpoint", contains("e")));
            admin().get("/policies/" + policy).then().body("version", equalTo(1));
        }
    }

    private Connection outsideThePool() throws SQLException {
        Properties login = new Properties();
        login.putAll(credentials.getCredentials("fusebox"));
        return DriverManager.getConnection(url, login);
    }
}
