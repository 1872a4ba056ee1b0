package dev.fusebox.proof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.internal.breaker.Transition.Cause;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;

/** The real breaker and its model take the same steps, and must agree after each one. */
@PropertyDefaults(edgeCases = EdgeCasesMode.NONE)
class BreakerModelTest extends PropertyFixture {

    @Property(seed = "1")
    void underOnePolicyTheBreakerAgreesWithItsModel(
            @ForAll("policies") BreakerPolicy policy, @ForAll("traffic") List<Step<Circuit>> steps) {
        Set<Object> reached = compare(policy, steps);

        mustOftenReach(List.of(Cause.FAILURE_RATE, Cause.SLOW_RATE, Cause.TRIALS_PASSED, Cause.TRIALS_FAILED), reached);
    }

    @Property(seed = "2")
    void throughEditsAndOverridesTheBreakerAgreesWithItsModel(
            @ForAll("policies") BreakerPolicy policy,
            @ForAll("operations") List<Step<? super Circuit.Operated>> steps) {
        Set<Object> reached = compare(policy, steps);

        mustOftenReach(List.of(CircuitState.values()), reached);
        // This breaker stands alone, with no fleet and no other library.
        mustOftenReach(List.copyOf(EnumSet.complementOf(EnumSet.of(Cause.FLEET, Cause.BY_SERVICE))), reached);
        mustOftenReach(List.of(Step.Answer.ADMITTED, Step.Answer.REJECTED), reached);
    }

    @Provide
    Arbitrary<BreakerPolicy> policies() {
        return Policies.any();
    }

    @Provide
    Arbitrary<List<Step<Circuit>>> traffic() {
        return Sequences.ofTraffic();
    }

    @Provide
    Arbitrary<List<Step<? super Circuit.Operated>>> operations() {
        return Sequences.ofTrafficAndOperations();
    }

    /** Returns the answers, states and causes that came up. */
    private static Set<Object> compare(BreakerPolicy policy, List<? extends Step<? super Circuit.Operated>> steps) {
        RealCircuit real = new RealCircuit();
        ModelCircuit model = new ModelCircuit();
        List<Step<? super Circuit.Operated>> all = new ArrayList<>(List.of(Step.roll(0.5), Step.edit(policy)));
        all.addAll(steps);
        Set<Object> reached = new HashSet<>();
        for (Step<? super Circuit.Operated> step : all) {
            Step.Answer answer = step.runOn(real);
            assertThat(answer).as("the answer to %s", step).isEqualTo(step.runOn(model));
            // Before the state is asked for, which would hide a transition that no timer had announced.
            assertThat(real.changes).as("the transitions of %s", step).isEqualTo(model.changes);
            assertThat(real.state()).as("the state after %s", step).isEqualTo(model.state());

            reached.add(answer);
            reached.add(real.state());
            model.changes.forEach(change -> reached.add(change.cause()));
            real.changes.removeAll(model.changes);
            model.changes.clear();
        }
        return reached;
    }
}
