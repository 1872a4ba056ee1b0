package dev.fusebox.controlplane.editing.policy;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.assertProblem;
import static dev.fusebox.controlplane.Api.json;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.savePolicy;
import static dev.fusebox.controlplane.Api.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.empty;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.access.token.Role;
import dev.fusebox.controlplane.platform.api.ProblemException;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response.Status;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PoliciesChangingTest {
    @Singleton
    static class Observer {
        volatile Consumer<PoliciesChanging> action = event -> {};

        void observe(@Observes PoliciesChanging event) {
            action.accept(event);
        }
    }

    private final String service = unique("shop");

    @Inject
    Observer observer;

    @Inject
    Policies policies;

    @AfterEach
    void stopObserving() {
        observer.action = event -> {};
    }

    @Test
    void everyWriteIsAnnouncedOnceButNoDiffAndNoAdoption() {
        List<String> seen = new CopyOnWriteArrayList<>();
        observer.action = event -> seen.add(event.changes().stream()
                .map(change -> (change.before() == null ? "" : "was") + ">" + (change.after() == null ? "" : "is"))
                .collect(Collectors.joining(" ")));
        String both = json("""
                {'byHand': true, 'items': [{'name': '%1$s', 'endpoint': 'a', 'service': '%1$s'},
                                           {'name': '%1$s-b', 'endpoint': 'b', 'service': '%1$s'}]}
                """, service);

        savePolicy(service, service, 50);
        savePolicy(service, service, 50);
        admin().delete("/policies/" + service).then().statusCode(200);
        admin().post("/policies/" + service + "/rollback").then().statusCode(200);
        admin().body(both).post("/diffs").then().statusCode(200);
        admin().body(both).post("/applies").then().statusCode(200);
        policies.replace(
                List.of(),
                List.of(Policy.fromMap(Map.of("name", service, "endpoint", "c", "service", service))),
                true,
                PolicyOperation.of(PolicyOperation.Kind.ADOPTION),
                new Caller("admin", Role.ADMIN, null, null));

        assertThat(seen).containsExactly(">is", "was>", ">is", "was>is >is");
        assertThat(policies.named(service).version()).isEqualTo(5);
    }

    @Test
    void anObserverThatThrowsRefusesTheWrite() {
        observer.action = event -> {
            throw new ProblemException(Status.CONFLICT, "Not now.", "endpoint");
        };

        assertProblem(
                admin().body(json("{'endpoint': 'a', 'service': '%s'}", service))
                        .put("/policies/" + service),
                409,
                "endpoint",
                "Not now.");

        list("/policies", service).body("items", empty());
    }
}
