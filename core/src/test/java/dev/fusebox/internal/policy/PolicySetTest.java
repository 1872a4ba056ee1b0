package dev.fusebox.internal.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.Policy;
import dev.fusebox.RetryPolicy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class PolicySetTest {
    private static final BreakerPolicy BREAKER = BreakerPolicy.builder().build();

    @Test
    void theLongerEndpointWinsThenTheServiceThenThePushedOne() {
        List<VersionedPolicy> bestFirst = new ArrayList<>(List.of(
                pushed(Policy.builder("exact-mine", "payments/charge")
                        .service("checkout")
                        .breaker(BREAKER)),
                new VersionedPolicy(
                        Policy.builder("exact-mine-code", "payments/charge")
                                .service("checkout")
                                .breaker(BREAKER)
                                .build(),
                        0),
                pushed(Policy.builder("exact", "payments/charge").breaker(BREAKER)),
                pushed(Policy.builder("whole-name-prefix", "payments/charge*")
                        .service("checkout")
                        .breaker(BREAKER)),
                pushed(Policy.builder("dependency", "payments/*").breaker(BREAKER)),
                pushed(Policy.builder("all-mine", "*").service("checkout").breaker(BREAKER)),
                pushed(Policy.builder("all", "*").breaker(BREAKER))));

        while (!bestFirst.isEmpty()) {
            List<VersionedPolicy> worstFirst = new ArrayList<>(bestFirst);
            Collections.reverse(worstFirst);
            assertThat(new PolicySet("checkout", worstFirst)
                            .resolve("payments/charge")
                            .breaker()
                            .source())
                    .isEqualTo(bestFirst.remove(0));
        }
    }

    @Test
    void eachSectionComesWholeFromItsOwnPolicyAndFieldsNeverMerge() {
        ResolvedPolicy effective = resolve(
                pushed(Policy.builder("broad", "*")
                        .breaker(BreakerPolicy.builder().probes(5).build())
                        .retry(RetryPolicy.builder().build())),
                pushed(Policy.builder("narrow", "payments/*")
                        .breaker(BreakerPolicy.builder().windowCalls(7).build())));

        assertThat(effective.breaker().section().windowCalls()).isEqualTo(7);
        assertThat(effective.breaker().section().probes()).isEqualTo(1);
        assertThat(effective.retry().source().name()).isEqualTo("broad");
        assertThat(effective.timeout()).isNull();
    }

    @Test
    void aDisabledSectionHidesABroaderOne() {
        ResolvedPolicy effective = resolve(
                pushed(Policy.builder("broad", "*").breaker(BREAKER)),
                pushed(Policy.builder("off", "payments/charge").breaker(BreakerPolicy.disabled())));

        assertThat(effective.breaker()).isNull();
    }

    @Test
    void otherServicesAndOtherEndpointsDoNotMatch() {
        ResolvedPolicy effective = resolve(
                pushed(Policy.builder("theirs", "*").service("orders").breaker(BREAKER)),
                pushed(Policy.builder("longer", "payments/charge/*").breaker(BREAKER)),
                pushed(Policy.builder("shorter", "payments").breaker(BREAKER)));

        assertThat(effective).isEqualTo(ResolvedPolicy.NONE);
    }

    private static ResolvedPolicy resolve(VersionedPolicy... policies) {
        return new PolicySet("checkout", List.of(policies)).resolve("payments/charge");
    }

    private static VersionedPolicy pushed(Policy.Builder policy) {
        return new VersionedPolicy(policy.build(), 1);
    }
}
