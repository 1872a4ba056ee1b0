package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.Guard;
import dev.fusebox.Policy;
import dev.fusebox.internal.override.ActiveOverride;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.policy.PolicyEntry;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.policy.VersionedPolicy;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UnusedPoliciesTest extends EngineFixture {
    private static final int MANY = 4096;

    private final Set<Integer> loaded = new HashSet<>();
    private final Set<Integer> lookedAt = new HashSet<>();

    @Test
    void onlyThePolicyThatMatchesIsLoadedAndAnOverrideLooksAtAFewOfTheRest() {
        Guard used = engine.guard("dependency-7/call");
        engine.apply(IntStream.range(0, MANY).mapToObj(WatchedEntry::new).toList(), List.of());
        lookedAt.clear();

        engine.applyOverrides(List.of(new ActiveOverride(
                "id", OverrideAction.FORCE_OPEN, new Scope("*", null, null), 100, 1, OptionalLong.empty())));

        assertThat(used.state()).isEqualTo(CircuitState.OPEN);
        assertThat(loaded).containsExactly(7);
        assertThat(lookedAt).hasSizeLessThan(MANY / 64);
    }

    private final class WatchedEntry implements PolicyEntry {
        private final int number;

        WatchedEntry(int number) {
            this.number = number;
        }

        @Override
        public String name() {
            lookedAt.add(number);
            return "policy-" + number;
        }

        @Override
        public String endpoint() {
            lookedAt.add(number);
            return "dependency-" + number + "/call";
        }

        @Override
        public VersionedPolicy load() {
            loaded.add(number);
            BulkheadPolicy shared = BulkheadPolicy.builder(1).shared(true).build();
            return new VersionedPolicy(
                    Policy.builder(name(), endpoint()).bulkhead(shared).build(), 1);
        }
    }
}
