package dev.fusebox.internal.breaker;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.Policy;
import dev.fusebox.internal.breaker.Transition.Cause;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.time.FakeEnvironment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A breaker with no engine around it. It opens at two failures in four calls, for ten seconds, and then makes two trials. */
abstract class BreakerFixture {
    final FakeEnvironment time = new FakeEnvironment();
    final List<Transition> transitions = new ArrayList<>();
    final Breaker breaker = new Breaker(rules(same -> same), time, transitions::add, time.nanos());

    static BreakerRules rules(UnaryOperator<BreakerPolicy.Builder> changes) {
        BreakerPolicy section = changes.apply(BreakerPolicy.builder()
                        .minimumCalls(4)
                        .slowAfter(seconds(1))
                        .slowRatePercent(50)
                        .openFor(seconds(10))
                        .openForJitterPercent(0)
                        .probes(2))
                .build();
        Policy policy =
                Policy.builder("payments", "payments/*").breaker(section).build();
        return new BreakerRules(section, new VersionedPolicy(policy, 1), 0);
    }

    static Duration seconds(long seconds) {
        return Duration.ofSeconds(seconds);
    }

    void edit(UnaryOperator<BreakerPolicy.Builder> changes) {
        breaker.update(rules(changes), time.nanos());
    }

    Ticket admit() {
        return breaker.admit(time.nanos(), false);
    }

    void call(int times, boolean failed) {
        for (int i = 0; i < times; i++) {
            admit().record(failed, false, time.nanos());
        }
    }

    CircuitState state() {
        return breaker.period(time.nanos()).state();
    }

    List<Cause> causes() {
        return transitions.stream().map(Transition::cause).toList();
    }

    /** The calls, the failures and the slow calls that it would be judged by. */
    List<Long> counts() {
        Evidence judged = breaker.underJudgment();
        return List.of(judged.calls(), judged.failures(), judged.slowCalls());
    }
}
