package dev.fusebox.internal.bulkhead;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.Policy;
import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.time.FakeEnvironment;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each step runs on a thread of its own, as those of the link and of callers do. */
class SharedBulkheadsTest {
    private static final VersionedPolicy FIRST = policy(1, 1, true);

    private final SharedBulkheads shared = new SharedBulkheads(setOf(FIRST), new FakeEnvironment());

    @Test
    void anEditResizesItAndKeepsItsSlots() {
        Bulkhead bulkhead = of(FIRST);
        assertThat(freeSlots(bulkhead)).isEqualTo(1);

        update(policy(2, 3, true));

        assertThat(of(FIRST)).isSameAs(bulkhead);
        assertThat(freeSlots(bulkhead)).isEqualTo(2);
    }

    @Test
    void aDefaultFromCodeWithTheSameNameHasOneOfItsOwn() {
        VersionedPolicy fromCode = policy(VersionedPolicy.FROM_CODE, 5, true);
        update(FIRST, fromCode);

        assertThat(freeSlots(of(fromCode))).isEqualTo(5);
        assertThat(freeSlots(of(FIRST))).isEqualTo(1);
    }

    @Test
    void oneThatIsNoLongerSharedIsForgotten() {
        Bulkhead bulkhead = of(FIRST);

        update(policy(2, 1, false));
        update(policy(3, 1, true));

        assertThat(of(FIRST)).isNotSameAs(bulkhead);
    }

    private Bulkhead of(VersionedPolicy policy) {
        return elsewhere(() -> shared.of(policy));
    }

    private void update(VersionedPolicy... policies) {
        elsewhere(() -> {
            shared.update(setOf(policies));
            return shared;
        });
    }

    private static <T> T elsewhere(Supplier<T> step) {
        return CompletableFuture.supplyAsync(step, task -> new Thread(task).start())
                .orTimeout(30, TimeUnit.SECONDS)
                .join();
    }

    private static long freeSlots(Bulkhead bulkhead) {
        return Stream.generate(bulkhead::tryAcquire)
                .limit(10)
                .filter(Objects::nonNull)
                .count();
    }

    private static PolicySet setOf(VersionedPolicy... policies) {
        return new PolicySet("checkout", List.of(policies));
    }

    private static VersionedPolicy policy(long version, int limit, boolean shared) {
        return new VersionedPolicy(
                Policy.builder("payments", "payments/*")
                        .bulkhead(BulkheadPolicy.builder(limit).shared(shared).build())
                        .build(),
                version);
    }
}
