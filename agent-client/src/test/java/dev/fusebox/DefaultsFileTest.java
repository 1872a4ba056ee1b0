package dev.fusebox;

import static dev.fusebox.CircuitState.CLOSED;
import static dev.fusebox.CircuitState.OPEN;
import static dev.fusebox.FakeControlPlane.snapshot;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.fusebox.files.PolicyFiles;
import dev.fusebox.spi.HealthDetails;
import dev.fusebox.spi.PolicySource;
import io.grpc.Status;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A start with no cache, and no answer from the control plane. */
class DefaultsFileTest extends AgentFixture {
    private static final Policy NO_BREAKER = Policy.builder("payments", "payments/*")
            .breaker(BreakerPolicy.disabled())
            .build();

    private Path export;

    @BeforeEach
    void export(@TempDir Path folder) throws IOException {
        Policy ofAnotherService = Policy.builder("theirs", ENDPOINT)
                .service("orders")
                .breaker(BreakerPolicy.disabled())
                .build();
        export = Files.writeString(
                folder.resolve("policies.yaml"), PolicyFiles.write(List.of(HAIR_TRIGGER, ofAnotherService)));
    }

    @Test
    void withNoFileTheLogAndTheHealthDetailsSayThatCallsAreUnprotected() throws InterruptedException {
        try (CapturedLog log = new CapturedLog()) {
            Fusebox agent = start();

            server.accept().drop(Status.UNAVAILABLE);

            await().untilAsserted(() -> assertThat(log.lines())
                    .anyMatch(line -> line.startsWith("WARNING") && line.contains("calls run with no policy")));
            assertThat(HealthDetails.of(agent)).containsEntry("policies", "none, so calls are unprotected");
            server.accept().push(snapshot(1, HAIR_TRIGGER));
            assertThat(HealthDetails.of(agent)).containsEntry("policies", "from the control plane");
        }
    }

    @Test
    void anExportRunsUntilTheControlPlaneAnswersAndOutranksADefaultFromCode() {
        Fusebox agent = start(builder -> builder.defaultsFile(export).defaults(NO_BREAKER));

        assertThat(afterOneFailure(agent)).isEqualTo(OPEN);
        assertThat(HealthDetails.of(agent)).containsEntry("policies", "from the defaults file");
    }

    @Test
    void aBreakerThatOpenedUnderTheFileStaysOpenUnderThePushedPolicy() throws InterruptedException {
        Fusebox agent = start(builder -> builder.defaultsFile(export));
        afterOneFailure(agent);

        server.accept().push(snapshot(1, HAIR_TRIGGER));

        assertThat(agent.guard(ENDPOINT).state()).isEqualTo(OPEN);
    }

    @Test
    void aPolicyThatWasDeletedSinceTheExportEndsWithTheFirstSnapshotAndIsNamed() throws InterruptedException {
        try (CapturedLog log = new CapturedLog()) {
            Fusebox agent = start(builder -> builder.defaultsFile(export));

            server.accept().push(snapshot(1));

            assertThat(afterOneFailure(agent)).isEqualTo(CLOSED);
            await().untilAsserted(() -> assertThat(log.lines())
                    .anyMatch(line -> line.startsWith("WARNING") && line.endsWith("does not have them: payments")));
        }
    }

    @Test
    void theFilesVersionStaysWhereThePushedOneIsRefused() throws InterruptedException {
        Fusebox agent = start(builder -> builder.defaultsFile(export));

        server.accept().push(FakeControlPlane.fromTheFuture(snapshot(1, NO_BREAKER)));

        assertThat(afterOneFailure(agent)).isEqualTo(OPEN);
    }

    @Test
    void aCacheOutranksTheFile() throws InterruptedException {
        try (Fusebox first = start()) {
            server.accept().push(snapshot(1));
        }

        Fusebox agent = start(builder -> builder.defaultsFile(export));

        assertThat(afterOneFailure(agent)).isEqualTo(CLOSED);
        assertThat(HealthDetails.of(agent)).containsEntry("policies", "from the cache");
    }

    @Test
    void aResourceInAJarServesAnAgentWithNoControlPlane() throws IOException {
        Path jar = export.resolveSibling("service.jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            zip.putNextEntry(new ZipEntry("policies.yaml"));
            Files.copy(export, zip);
        }
        URL resource = URI.create("jar:" + jar.toUri() + "!/policies.yaml").toURL();

        assertThat(afterOneFailure(start(builder -> builder.controlPlane().defaultsFile(resource))))
                .isEqualTo(OPEN);
    }

    @Test
    void aPolicySourceReplacesTheFileWhileItHasPolicies() {
        AtomicReference<PolicySource.Controls> controls = new AtomicReference<>();
        Fusebox agent =
                start(builder -> builder.controlPlane().defaultsFile(export).policySource(controls::set));

        controls.get().setPolicies(List.of(Policy.builder("other", "other/*").build()));
        assertThat(afterOneFailure(agent)).isEqualTo(CLOSED);

        controls.get().setPolicies(List.of());
        assertThat(afterOneFailure(agent)).isEqualTo(OPEN);
    }

    @Test
    void aFileThatIsWrongOrMissingStopsTheStartAndSaysWhy() throws IOException {
        Files.writeString(export, "name: payments\nendpoint: payments/*\nbraker: {}\n");
        assertThatThrownBy(() -> start(builder -> builder.defaultsFile(export)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(export + ":3: braker is not a known field");

        Files.delete(export);
        assertThatThrownBy(() -> start(builder -> builder.defaultsFile(export)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("defaultsFile " + export + " cannot be read");
    }
}
