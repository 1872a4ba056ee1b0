package dev.fusebox.internal.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.Fusebox;
import dev.fusebox.LinkStatus;
import dev.fusebox.Policy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AgentSettingsTest {
    private final AgentSettings settings = new AgentSettings(
            "checkout", Map.of("FUSEBOX_URL", " http://a:7070/, HTTPS://b ", "FUSEBOX_TOKEN", "secret\n"));

    @Test
    void theEnvironmentFillsInWhatCodeLeavesOut() {
        assertThat(settings.addresses()).extracting(Object::toString).containsExactly("http://a:7070", "https://b:443");
        assertThat(settings.tokenOrEmpty()).isEqualTo("secret");

        settings.controlPlane(List.of("http://[::1]:1"));

        assertThat(settings.addresses()).extracting(Object::toString).containsExactly("http://[::1]:1");
    }

    @Test
    void withNoAddressItIsAPlainLibrary() throws InterruptedException {
        try (Fusebox agent = new Agent(new AgentSettings("checkout", Map.of()), real -> real)) {
            assertThat(agent.guard("payments/charge").call(() -> "ok")).isEqualTo("ok");
            assertThat(agent.linkStatus().state()).isEqualTo(LinkStatus.State.STANDALONE);
            assertThat(agent.awaitReady(Duration.ofDays(1))).isFalse();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "localhost:7070",
                "grpc://localhost",
                "http://",
                "http://host:99999",
                "http://two words",
                "http://control_plane"
            })
    void anAddressThatIsNoHttpUrlIsRefused(String url) {
        assertThatThrownBy(() -> settings.controlPlane(List.of(url)))
                .hasMessageStartingWith("controlPlane must be a URL such as");
    }

    @Test
    void aFileOfAuthoritiesThatHoldsNoneIsRefused(@TempDir Path folder) throws IOException {
        Path pem = folder.resolve("ca.pem");
        assertThatThrownBy(() -> settings.caFile(pem))
                .hasMessage("caFile must be a PEM file of certificates, and " + pem + " does not exist");

        Files.writeString(pem, "");
        assertThatThrownBy(() -> settings.caFile(pem)).hasMessageEndingWith("is empty");

        Files.writeString(pem, "not a certificate");
        assertThatThrownBy(() -> settings.caFile(pem)).hasMessageEndingWith("holds something else");
    }

    @Test
    void theVariableForAuthoritiesMattersOnlyWithTls() {
        AgentSettings withFile = new AgentSettings("checkout", Map.of("FUSEBOX_CA_FILE", "missing.pem"));

        withFile.controlPlane(List.of("http://a"));
        assertThat(withFile.trust()).isEmpty();

        withFile.controlPlane(List.of("https://a"));
        assertThatThrownBy(withFile::trust).hasMessageStartingWith("FUSEBOX_CA_FILE must be a PEM file");
    }

    @Test
    void theVariableForTheDefaultsFileIsNamedInItsFaultsAndDisregardedByATestsAgent() {
        AgentSettings withFile = new AgentSettings("checkout", Map.of("FUSEBOX_DEFAULTS_FILE", "missing.yaml"));
        assertThatThrownBy(withFile::policiesFromFile)
                .hasMessageStartingWith("FUSEBOX_DEFAULTS_FILE missing.yaml cannot be read");

        withFile.policySource(controls -> {});
        assertThat(withFile.policiesFromFile()).isEmpty();
    }

    @Test
    void twoDefaultsForTheSameEndpointAndServiceAreRefused() {
        settings.addDefaults(List.of(Policy.builder("first", "*").build()));

        assertThatThrownBy(() -> settings.addDefaults(
                        List.of(Policy.builder("second", "*").build())))
                .hasMessageContaining("first and second");
    }
}
