package dev.fusebox.controlplane.delivery.admission;

import static dev.fusebox.controlplane.Api.eventually;
import static dev.fusebox.controlplane.Api.list;
import static dev.fusebox.controlplane.Api.savePolicy;
import static dev.fusebox.controlplane.Api.unique;
import static dev.fusebox.controlplane.FakeAgent.hello;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.empty;

import dev.fusebox.controlplane.FakeAgent;
import dev.fusebox.protocol.v1.Applied;
import dev.fusebox.protocol.v1.BreakerState;
import dev.fusebox.protocol.v1.ServerMessage;
import dev.fusebox.protocol.v1.Snapshot;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class AdmissionTest {
    private static final String ENDPOINT = "payments/charge";

    private final String service = unique("service");
    private final CompletableFuture<Boolean> resumed = new CompletableFuture<>();

    @Inject
    Admission admission;

    @AfterEach
    void resume() {
        resumed.complete(true);
        eventually(() -> assertThat(admission.waiting()).isZero());
    }

    @Test
    void aWaitingAgentIsSentEveryChangeAndIsHeardAndWelcomedInItsTurn() throws InterruptedException {
        stall(stream -> admission.requestForStream(stream, false));
        try (FakeAgent agent = new FakeAgent(hello(service, "1"))) {
            agent.report(ENDPOINT, BreakerState.BREAKER_STATE_OPEN);
            assertThat(agent.next(any -> true).hasSnapshot()).isTrue();
            savePolicy(unique("policy"), service, 30);
            Snapshot changed = agent.nextSnapshot();
            assertThat(changed.getPoliciesCount()).isPositive();
            agent.acknowledge(changed);
            list("/agents", service).body("items", empty());

            resume();

            agent.next(ServerMessage::hasWelcome);
            eventually(() -> list("/agents", service).body("items.status", contains("in-sync")));
            eventually(() -> list("/circuits", service).body("items.state", contains("open")));
        }
    }

    @Test
    void anAgentThatWasBehindIsAdmittedBeforeOneThatCameEarlier() throws InterruptedException {
        Snapshot latest;
        try (FakeAgent first = new FakeAgent(hello(service, "first"))) {
            latest = first.nextSnapshot();
        }
        Applied holding = Applied.newBuilder()
                .setRevision(latest.getRevision())
                .setRevisionId(latest.getRevisionId())
                .setContentId(latest.getContentId())
                .build();
        stall(stream -> admission.requestForStream(stream, false));
        try (FakeAgent current = new FakeAgent(hello(service, "current").setHolding(holding))) {
            current.nextSnapshot();
            try (FakeAgent behind = new FakeAgent(hello(service, "behind"))) {
                behind.nextSnapshot();
                // This stops the admissions again, after all that are behind.
                CompletableFuture<Boolean> rest = new CompletableFuture<>();
                admission.requestForStream(blockingUntil(rest, new CompletableFuture<>()), true);
                try {
                    resumed.complete(true);

                    eventually(() ->
                            list("/agents", service).body("items.instance", containsInAnyOrder("behind", "first")));
                } finally {
                    rest.complete(true);
                }
                current.next(ServerMessage::hasWelcome);
            }
        }
    }

    @Test
    void whatAnAgentSaidIsKeptIfItsStreamEndsWhileItWaits() throws InterruptedException {
        stall(stream -> admission.requestForStream(stream, false));
        try (FakeAgent agent = new FakeAgent(hello(service, "1"))) {
            agent.trip(ENDPOINT);
            agent.finish();
            agent.awaitEnd();

            eventually(() -> list("/events", service).body("items.endpoint", contains(ENDPOINT)));
        }
    }

    @Test
    void aMessageThatIsNotValidEndsTheStreamInItsTurn() throws InterruptedException {
        stall(stream -> admission.requestForStream(stream, false));
        try (FakeAgent agent = new FakeAgent(hello(service, "1"))) {
            agent.report(ENDPOINT, BreakerState.BREAKER_STATE_UNSPECIFIED);
            agent.nextSnapshot();

            resume();

            assertThat(agent.awaitEnd().getCode()).isEqualTo(Status.Code.INVALID_ARGUMENT);
        }
    }

    @Test
    void theApiIsServedWhileAnAgentsConnectionWaits() throws InterruptedException {
        stall(admission::requestForConnection);
        int before = admission.waiting();
        try (FakeAgent agent = new FakeAgent(hello(service, "1"))) {
            eventually(() -> assertThat(admission.waiting()).isEqualTo(before + 1));
            savePolicy(unique("policy"), service, 30);

            resume();

            assertThat(agent.nextSnapshot().getPoliciesCount()).isPositive();
        }
    }

    /** One applicant keeps the admitting thread, and another stays in the queue, so that whoever comes next waits. */
    private void stall(Predicate<Applicant> request) {
        CompletableFuture<Boolean> called = new CompletableFuture<>();
        enqueue(request, blockingUntil(resumed, called));
        called.orTimeout(30, TimeUnit.SECONDS).join();
        enqueue(request, Runnable::run);
    }

    private static Applicant blockingUntil(CompletableFuture<Boolean> released, CompletableFuture<Boolean> called) {
        return done -> {
            called.complete(true);
            released.join();
            done.run();
        };
    }

    private static void enqueue(Predicate<Applicant> request, Applicant applicant) {
        boolean admittedAtOnce = true;
        while (admittedAtOnce) {
            admittedAtOnce = request.test(applicant);
        }
    }
}
