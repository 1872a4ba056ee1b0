package dev.fusebox;

import static dev.fusebox.CircuitState.CLOSED;
import static dev.fusebox.CircuitState.OPEN;
import static dev.fusebox.FakeControlPlane.forceOpen;
import static dev.fusebox.FakeControlPlane.snapshot;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.FakeControlPlane.Stream;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.Applied;
import dev.fusebox.protocol.v1.Snapshot;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CacheTest extends AgentFixture {

    @Test
    void beforeTheServerAnswersANewAgentRunsTheLastPoliciesAndTheOverridesThatHaveTimeLeft()
            throws InterruptedException {
        receive(snapshot(1, HAIR_TRIGGER)
                .addOverrides(forceOpen("catalog/*").setExpiresAtMs(Stream.SERVER_TIME + 3_600_000))
                .addOverrides(forceOpen("inventory/*").setExpiresAtMs(Stream.SERVER_TIME - 1)));

        Fusebox restarted = start();

        assertThat(afterOneFailure(restarted)).isEqualTo(OPEN);
        assertThat(restarted.guard("catalog/list").state()).isEqualTo(OPEN);
        assertThat(restarted.guard("inventory/stock").state()).isEqualTo(CLOSED);
        assertThat(restarted.awaitReady(Duration.ZERO)).isFalse();
    }

    @Test
    void theLastGoodVersionOfARefusedPolicyIsCachedToo() throws InterruptedException {
        receive(snapshot(1, HAIR_TRIGGER), FakeControlPlane.fromTheFuture(snapshot(2, HAIR_TRIGGER)));

        assertThat(afterOneFailure(start())).isEqualTo(OPEN);
    }

    @Test
    void ofManySnapshotsInARowTheLastIsCachedByTheTimeTheAgentHasClosed() throws InterruptedException {
        receive(LongStream.rangeClosed(1, 50)
                .mapToObj(revision -> snapshot(revision, HAIR_TRIGGER).setPoliciesId("policies-" + revision))
                .toArray(Snapshot.Builder[]::new));

        start();

        assertThat(server.accept().next(AgentMessage::hasHello).getHello().getHolding())
                .returns(50L, Applied::getRevision)
                .returns("policies-50", Applied::getPoliciesId);
    }

    @Test
    void anotherAddressHasACacheOfItsOwn() throws Exception {
        receive(snapshot(1, HAIR_TRIGGER));

        try (FakeControlPlane staging = new FakeControlPlane()) {
            assertThat(afterOneFailure(start(builder -> builder.controlPlane(staging.url()))))
                    .isEqualTo(CLOSED);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.5, 0.99})
    void aFileThatIsCutShortIsNotUsed(double share) throws Exception {
        receive(snapshot(1, HAIR_TRIGGER));
        try (var files = Files.list(cache)) {
            Path file = files.findFirst().orElseThrow();
            Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) (Files.size(file) * share)));
        }

        assertThat(afterOneFailure(start())).isEqualTo(CLOSED);
    }

    @Test
    void aDirectoryThatCannotBeWrittenDoesNoHarm() throws Exception {
        Path notADirectory = Files.createFile(cache.resolve("file"));
        Fusebox agent = start(builder -> builder.cacheDirectory(notADirectory));

        server.accept().push(snapshot(1, HAIR_TRIGGER));

        assertThat(afterOneFailure(agent)).isEqualTo(OPEN);
    }

    private void receive(Snapshot.Builder... snapshots) throws InterruptedException {
        try (Fusebox agent = start()) {
            Stream stream = server.accept();
            for (Snapshot.Builder snapshot : snapshots) {
                stream.push(snapshot);
            }
        }
    }
}
