package dev.fusebox.feign;

import dev.fusebox.Fusebox;
import dev.fusebox.Policy;
import dev.fusebox.spi.PolicySource;
import dev.fusebox.testing.ScriptedServer;
import feign.Feign;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** An agent in real time and a server. The limit ends a test whose thread ignores interrupts. */
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class FeignFixture {
    final ScriptedServer server = new ScriptedServer();
    private PolicySource.Controls controls;
    final Fusebox fusebox =
            Fusebox.builder("test").policySource(given -> controls = given).build();

    @AfterEach
    void stop() {
        server.close();
        fusebox.close();
    }

    Feign.Builder guarded() {
        return Feign.builder().addCapability(FuseboxCapability.of(fusebox));
    }

    void retryPolicy() {
        policy("retry", Map.of("maxAttempts", 3, "baseDelay", "1ms"));
    }

    void timeoutPolicy(String perAttempt) {
        policy("timeout", Map.of("perAttempt", perAttempt));
    }

    void policy(String section, Map<String, Object> fields) {
        controls.setPolicies(List.of(Policy.fromMap(Map.of("name", "all", "endpoint", "*", section, fields))));
    }
}
