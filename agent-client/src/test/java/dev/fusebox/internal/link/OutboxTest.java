package dev.fusebox.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.Policy;
import dev.fusebox.Verdict;
import dev.fusebox.internal.engine.Engine;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.time.DaemonThreads;
import dev.fusebox.internal.time.SystemEnvironment;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutboxTest {

    @Test
    void whileNothingIsStoredItKeepsTheNewestTransitionsAndCountsTheRest() {
        Outbox outbox = new Outbox();
        SystemEnvironment environment = new SystemEnvironment(new DaemonThreads());
        environment.rest();
        Engine engine = new Engine("checkout", "checkout-1", environment, outbox);
        Policy policy = Policy.builder("all", "*")
                .breaker(BreakerPolicy.builder().windowCalls(1).build())
                .build();
        engine.apply(List.of(new VersionedPolicy(policy, 1)), List.of());
        int transitions = Outbox.MAX_TRANSITIONS + 500;

        for (int i = 0; i < transitions / 2; i++) {
            engine.guard("payments/charge").acquire().complete(Verdict.FAILURE);
            engine.reset(new Scope("*", null, null));
        }

        assertThat(outbox.dropped()).isEqualTo(500);
        assertThat(outbox.transitionsAfter(0, Integer.MAX_VALUE))
                .extracting(Outbox.Numbered::number)
                .isSorted()
                .startsWith(501L)
                .endsWith((long) transitions);
        assertThat(outbox.takeChanged(10)).hasSize(1);
    }
}
