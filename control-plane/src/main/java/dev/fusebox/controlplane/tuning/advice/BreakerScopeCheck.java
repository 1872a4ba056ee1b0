package dev.fusebox.controlplane.tuning.advice;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.DecisionScope;
import dev.fusebox.controlplane.platform.api.NumberWording;
import java.time.Duration;
import java.util.Optional;

/** Whether a service's instances are too quiet to open their breakers soon, where together they would. */
final class BreakerScopeCheck {
    private static final int FEWEST_INSTANCES = 3;
    private static final double LONG_SECONDS = 15;
    private static final double SOONER_BY = 2;

    /** The fleet counts only the instances that have made a call in this time. */
    private static final double LONGEST_TOGETHER_SECONDS = 300;

    private BreakerScopeCheck() {}

    static Optional<Advice> of(CheckedBreaker subject, BreakerPolicy breaker) {
        return InstanceLoad.of(subject, breaker)
                .filter(load -> breaker.scope() == DecisionScope.INSTANCE && load.instances() >= FEWEST_INSTANCES)
                .filter(load ->
                        WindowChecks.of(subject, breaker, load.asPooled()).isEmpty())
                .flatMap(load -> of(subject, breaker, load));
    }

    private static Optional<Advice> of(CheckedBreaker subject, BreakerPolicy breaker, InstanceLoad load) {
        double calls = breaker.minimumCalls() / load.outcomesPerCall();
        double alone = calls * load.gapSeconds();
        // The fleet also waits until most of its instances have failed.
        int majority = load.instances() / 2 + 1;
        double together = Math.max(calls, majority) * load.asPooled().gapSeconds();
        boolean slow =
                alone >= LONG_SECONDS || WindowChecks.of(subject, breaker, load).isPresent();
        if (!slow || together * SOONER_BY > alone || together > LONGEST_TOGETHER_SECONDS) {
            return Optional.empty();
        }
        return Optional.of(subject.advise(
                Advice.Code.SLOW_TO_TRIP,
                Advice.Severity.INFO,
                "breaker.scope",
                "fleet",
                WindowChecks.pace(load) + ", so it takes " + span(alone) + " to make the "
                        + NumberWording.count(breaker.minimumCalls(), "call")
                        + " that its breaker needs. With scope: fleet, its "
                        + NumberWording.count(load.instances(), "instance") + " would have enough in about "
                        + span(together) + "."));
    }

    private static String span(double seconds) {
        return NumberWording.span(Duration.ofSeconds(Math.max(1, Math.round(seconds))));
    }
}
