package dev.fusebox.proof;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The shortest forms of sequences that {@link BreakerModelTest} meets only by chance. */
class ModelFindingsTest {
    private final RealCircuit circuit = new RealCircuit();
    private final BreakerPolicy.Builder policy = BreakerPolicy.builder();

    @Test
    void aTrialThatHangsPastSlowAfterIsSlowToo() {
        policy.windowCalls(1).probes(2).failureRatePercent(100);
        circuit.edit(policy.slowAfter(ofSeconds(1)).slowRatePercent(50).build());
        circuit.call(new IOException());
        circuit.advance(ofSeconds(30));

        circuit.acquire();
        circuit.call(null);
        circuit.advance(ofSeconds(60));

        assertThat(circuit.state()).isEqualTo(CircuitState.OPEN);
    }

    @Test
    void aLongerTimeWindowDoesNotBringBackAFailureThatHadLeft() {
        circuit.edit(policy.minimumCalls(2).windowTime(ofSeconds(1)).build());
        circuit.call(new IOException());
        circuit.advance(ofSeconds(5));

        circuit.edit(policy.windowTime(ofSeconds(10)).build());
        circuit.call(null);

        assertThat(circuit.state()).isEqualTo(CircuitState.CLOSED);
    }

    @Test
    void aLongerWindowIdleDoesNotRefillAWindowThatHadGoneIdle() {
        circuit.edit(policy.windowCalls(2).windowIdle(ofSeconds(1)).build());
        circuit.call(new IOException());
        circuit.advance(ofSeconds(5));

        circuit.edit(policy.windowIdle(ofSeconds(10)).build());
        circuit.call(null);

        assertThat(circuit.state()).isEqualTo(CircuitState.CLOSED);
    }
}
