package dev.fusebox.proof;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.Policy;
import dev.fusebox.internal.breaker.Breaker;
import dev.fusebox.internal.breaker.BreakerRules;
import dev.fusebox.internal.breaker.Evidence;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.breaker.Transition;
import dev.fusebox.internal.breaker.Transition.Cause;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.time.FakeEnvironment;
import java.util.ArrayList;
import java.util.List;

/** A breaker with no engine around it, on fake time, and the transitions that it has announced. */
final class BareBreaker {
    /** What a verdict was based on. */
    record Judged(long calls, long failures) {}

    final FakeEnvironment time = new FakeEnvironment();
    final Breaker breaker;

    private final List<Transition> journal = new ArrayList<>();

    BareBreaker(BreakerRules rules) {
        breaker = new Breaker(rules, time, journal::add, time.nanos());
    }

    static BreakerRules rules(BreakerPolicy.Builder builder) {
        BreakerPolicy section = builder.build();
        Policy policy =
                Policy.builder("payments", "payments/*").breaker(section).build();
        return new BreakerRules(section, new VersionedPolicy(policy, 1), 0);
    }

    /** Null if rejected. */
    Ticket admit() {
        Ticket ticket = breaker.admit(time.nanos(), false);
        if (ticket != null) {
            ticket.start();
        }
        return ticket;
    }

    void succeed(Ticket ticket) {
        if (ticket != null) {
            ticket.record(false, false, time.nanos());
        }
    }

    void fail(Ticket ticket) {
        if (ticket != null) {
            ticket.record(true, false, time.nanos());
        }
    }

    void succeed() {
        succeed(admit());
    }

    void fail() {
        fail(admit());
    }

    /** Makes one call after another: S succeeds, and F fails. */
    void play(String calls) {
        for (int i = 0; i < calls.length(); i++) {
            if (calls.charAt(i) == 'F') {
                fail();
            } else {
                succeed();
            }
        }
    }

    void edit(BreakerRules rules) {
        breaker.update(rules, time.nanos());
    }

    void close(Cause cause) {
        breaker.close(cause, time.nanos());
    }

    CircuitState state() {
        return breaker.period(time.nanos()).state();
    }

    List<Cause> causes() {
        List<Cause> causes = new ArrayList<>();
        for (Transition transition : journal) {
            causes.add(transition.cause());
        }
        return causes;
    }

    List<Judged> verdicts() {
        List<Judged> verdicts = new ArrayList<>();
        for (Transition transition : journal) {
            Evidence evidence = transition.evidence();
            if (evidence != null) {
                verdicts.add(new Judged(evidence.calls(), evidence.failures()));
            }
        }
        return verdicts;
    }
}
