package dev.fusebox.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.internal.breaker.Transition.Cause;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Resilience4j, the engine and the model take the same steps. {@link Resilience4jDifferenceTest} has where they part. */
class Resilience4jAgreementTest extends PropertyFixture {

    @Property(seed = "1", edgeCases = EdgeCasesMode.NONE)
    void theSameTrafficGivesTheSameAdmissionsAndStates(
            @ForAll("policies") BreakerPolicy policy, @ForAll("traffic") List<Step<Circuit>> steps) {
        RealCircuit ours = new RealCircuit();
        ours.edit(policy);
        ModelCircuit model = new ModelCircuit();
        model.edit(policy);
        Circuit theirs = Resilience4jCircuit.bridged(policy);

        for (Step<Circuit> step : steps) {
            assertThat(step.runOn(theirs))
                    .as("the answer to %s", step)
                    .isEqualTo(step.runOn(ours))
                    .isEqualTo(step.runOn(model));
            assertThat(theirs.state())
                    .as("the state after %s", step)
                    .isEqualTo(ours.state())
                    .isEqualTo(model.state());
        }
        assertThat(ours.changes).isEqualTo(model.changes);

        mustOftenReach(
                List.of(
                        Cause.FAILURE_RATE,
                        Cause.SLOW_RATE,
                        Cause.COOL_DOWN_ENDED,
                        Cause.TRIALS_PASSED,
                        Cause.TRIALS_FAILED,
                        Cause.RESET),
                ours.changes.stream().map(Change::cause).toList());
    }

    @Provide
    Arbitrary<BreakerPolicy> policies() {
        return Policies.sharedWithResilience4j();
    }

    @Provide
    Arbitrary<List<Step<Circuit>>> traffic() {
        return Sequences.ofTraffic();
    }
}
