package dev.fusebox.internal.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.fusebox.BreakerPolicy.Counts;
import dev.fusebox.Policy;
import dev.fusebox.protocol.PolicyMessages;
import dev.fusebox.protocol.cache.CacheFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

/** The cache holds the messages as a server of release 0.1.0 sent them. */
class SampleCacheTest {
    private static final Path CACHE =
            Path.of("../compatibility/samples/0.1.0/agent-cache/c5ef4269-3f73-3cfe-9642-1f7d8ff59aea.snapshot");

    @Test
    void aCachedBreakerThatLeftCountsOutStillCountsAttempts() throws IOException {
        try (InputStream bytes = new GZIPInputStream(Files.newInputStream(CACHE))) {
            assertThat(CacheFile.parseFrom(bytes).getSnapshot().getPoliciesList())
                    .map(packed -> PolicyMessages.fromMessage(PackedPolicy.parse(packed))
                            .policy())
                    .extracting(
                            Policy::name,
                            policy -> policy.breaker().orElseThrow().counts())
                    .containsExactly(tuple("everything-else", Counts.ATTEMPTS), tuple("payments", Counts.CALLS));
        }
    }
}
