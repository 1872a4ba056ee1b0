package dev.fusebox;

import dev.fusebox.internal.time.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Agents of the checkout service, and a control plane for them. */
@Timeout(60)
abstract class AgentFixture {
    static final String ENDPOINT = "payments/charge";
    static final Policy HAIR_TRIGGER = Policy.builder("payments", "payments/*")
            .breaker(BreakerPolicy.builder()
                    .windowCalls(1)
                    .openFor(Duration.ofHours(1))
                    .build())
            .build();

    @TempDir
    Path cache;

    FakeControlPlane server;

    private final List<Fusebox> agents = new ArrayList<>();

    @BeforeEach
    void startServer() throws IOException {
        server = new FakeControlPlane();
    }

    @AfterEach
    void stopAll() {
        agents.forEach(Fusebox::close);
        server.close();
    }

    Environment clock(Environment real) {
        return real;
    }

    Fusebox start() {
        return start(builder -> builder);
    }

    Fusebox start(UnaryOperator<Fusebox.Builder> more) {
        agents.add(more.apply(Fusebox.builder("checkout")
                        .controlPlane(server.url())
                        .token("token")
                        .cacheDirectory(cache))
                .build(this::clock));
        return agents.get(agents.size() - 1);
    }

    static CircuitState afterOneFailure(Fusebox agent) {
        agent.guard(ENDPOINT).acquire().complete(Verdict.FAILURE);
        return agent.guard(ENDPOINT).state();
    }
}
