package dev.fusebox.resilience4j;

import dev.fusebox.Fusebox;
import dev.fusebox.Policy;
import dev.fusebox.Statistics;
import dev.fusebox.spi.CallEvent;
import dev.fusebox.spi.PolicySource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;

/** An agent that the test steers, and its registries. */
abstract class JoinedFixture {
    static final String NAME = "payments";

    PolicySource.Controls controls;

    final List<CallEvent> events = new CopyOnWriteArrayList<>();
    final Fusebox fusebox = Fusebox.builder("shop")
            .observe(() -> events::add)
            .policySource(given -> controls = given)
            .build();
    final FuseboxRegistries registries = FuseboxRegistries.of(fusebox);

    @AfterEach
    void close() {
        fusebox.close();
    }

    void push(UnaryOperator<Policy.Builder> sections) {
        controls.setPolicies(List.of(sections.apply(Policy.builder(NAME, NAME)).build()));
    }

    void withdraw() {
        controls.setPolicies(List.of());
    }

    Statistics statistics() {
        return fusebox.guard(NAME).statistics();
    }

    static String fail() {
        throw new UncheckedIOException(new IOException("down"));
    }
}
