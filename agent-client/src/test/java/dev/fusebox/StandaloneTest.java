package dev.fusebox;

import static dev.fusebox.CircuitState.CLOSED;
import static dev.fusebox.CircuitState.HALF_OPEN;
import static dev.fusebox.CircuitState.OPEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.spi.PolicySource;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** An agent with no control plane, under a test's own time and policies. */
@Timeout(60)
class StandaloneTest {
    private static final Policy BREAKER = AgentFixture.HAIR_TRIGGER;

    private final ManualTime time = new ManualTime();
    private final AtomicReference<PolicySource.Controls> controls = new AtomicReference<>();
    private final Fusebox fusebox = Fusebox.builder("checkout")
            .timeSource(time)
            .policySource(controls::set)
            .build();
    private final Guard guard = fusebox.guard(AgentFixture.ENDPOINT);

    @AfterEach
    void close() {
        fusebox.close();
    }

    @Test
    void itsPoliciesRunOnItsTimeAndItsListenersHear() throws InterruptedException {
        BlockingQueue<StateChange> heard = new LinkedBlockingQueue<>();
        fusebox.onStateChange(heard::add);
        controls.get().setPolicies(List.of(BREAKER));

        assertThat(AgentFixture.afterOneFailure(fusebox)).isEqualTo(OPEN);
        time.sleep(Duration.ofHours(1).toNanos());

        assertThat(fusebox.statistics()).extracting(Statistics::state).containsExactly(HALF_OPEN);
        assertThat(List.of(heard.take().to(), heard.take().to())).containsExactly(OPEN, HALF_OPEN);
    }

    @Test
    void anOverrideLastsUntilItIsClosedAndAResetCloses() {
        try (Registration forced = controls.get().forceOpen("payments/*")) {
            assertThat(guard.state()).isEqualTo(OPEN);
        }
        assertThat(guard.state()).isEqualTo(CLOSED);

        controls.get().setPolicies(List.of(BREAKER));
        AgentFixture.afterOneFailure(fusebox);
        controls.get().reset("*");
        assertThat(guard.state()).isEqualTo(CLOSED);
    }

    @Test
    void twoPoliciesOfOneNameAreRefused() {
        assertThatThrownBy(() -> controls.get().setPolicies(List.of(BREAKER, BREAKER)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("payments");
    }

    @Test
    void theEffectivePolicyIsLoggedEachTimeThatItChanges() {
        List<String> logged = new CopyOnWriteArrayList<>();
        Logger logger = Logger.getLogger("dev.fusebox");
        logger.setFilter(entry -> logged.add(entry.getMessage()));
        try {
            controls.get().setPolicies(List.of(BREAKER));
            controls.get().setPolicies(List.of(BREAKER));
            controls.get().setPolicies(List.of());
        } finally {
            logger.setFilter(null);
        }

        assertThat(logged)
                .filteredOn(line -> line.startsWith("payments/charge now runs with"))
                .hasSize(2)
                .first()
                .asString()
                .contains("payments v1", "1h");
    }
}
