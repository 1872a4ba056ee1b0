package dev.fusebox.importer;

import static dev.fusebox.importer.Imports.policy;
import static dev.fusebox.importer.Imports.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.io.ByteArrayResource;

/** The same YAML goes to the importer, and to Spring's own loader and binder. */
class YamlNumbersTest {
    private static final String SIZE = "resilience4j.circuitbreaker.instances.a.sliding-window-size";
    private static final String WAIT = "resilience4j.retry.instances.a.wait-duration";
    private static final String HYSTRIX = "hystrix.command.a.execution.isolation.thread.timeoutInMilliseconds: ";

    @ParameterizedTest
    @ValueSource(strings = {"10_000", "010", "'010'", "!!str 010", "0x1F", "0b101", "1:30", "+7", "20.0", "2.9", "1e2"})
    void aWholeNumberIsReadAsSpringReadsIt(String written) throws IOException {
        String text = SIZE + ": " + written;

        assertThat(policy(yaml(text), "a").breaker().orElseThrow().windowCalls())
                .isEqualTo(spring(text, SIZE, Integer.class));
    }

    @ParameterizedTest
    @ValueSource(strings = {"10_000", "0500", "'0500'"})
    void soIsADuration(String written) throws IOException {
        String text = WAIT + ": " + written;

        assertThat(policy(yaml(text), "a").retry().orElseThrow().baseDelay())
                .isEqualTo(spring(text, WAIT, Duration.class));
    }

    @Test
    void quotesMakeItTextWhichNeitherTakes() {
        String text = SIZE + ": '10_000'";

        assertThatThrownBy(() -> spring(text, SIZE, Integer.class)).hasRootCauseInstanceOf(NumberFormatException.class);
        assertThatThrownBy(() -> yaml(text)).hasMessageContaining("Resilience4j would not start either");
    }

    @ParameterizedTest
    @ValueSource(strings = {"10_000", "${limit}\nlimit: 10_000"})
    void hystrixGetsTheNumberTooAndTheReportSaysSo(String written) {
        Imported imported = yaml(HYSTRIX + written);

        assertThat(policy(imported, "a").timeout().orElseThrow().perAttempt()).contains(Duration.ofSeconds(10));
        assertThat(imported.findings().get(0).reason()).contains("10000");
    }

    private static <T> T spring(String text, String key, Class<T> type) throws IOException {
        var sources = new YamlPropertySourceLoader()
                .load("file", new ByteArrayResource(text.getBytes(StandardCharsets.UTF_8)));
        return new Binder(ConfigurationPropertySources.from(sources))
                .bind(key, type)
                .get();
    }
}
