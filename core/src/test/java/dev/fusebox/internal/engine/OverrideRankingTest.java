package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.internal.override.ActiveOverride;
import dev.fusebox.internal.override.OverrideStage;
import dev.fusebox.internal.policy.ForceOverride;
import dev.fusebox.internal.policy.OverrideAction;
import dev.fusebox.internal.policy.OverrideRanking;
import dev.fusebox.internal.policy.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** What the server says of whole scopes must be what agents do with each call. */
class OverrideRankingTest {
    private static final List<String> PATTERNS = List.of("*", "pay/*", "pay/r*", "pay/refund", "pay/charge", "mail/*");
    private static final List<String> SERVICES = Arrays.asList(null, null, "shop", "bank");
    private static final List<String> INSTANCES = Arrays.asList(null, null, "one", "two");

    /** For each pattern, one that no narrower pattern matches. */
    private static final List<String> CALLED =
            List.of("other", "pay/other", "pay/rest", "pay/refund", "pay/charge", "mail/send");

    private final Random random = new Random(1);

    @Test
    void theRankingOfScopesAgreesWithTheAgentsChoiceForEveryCall() {
        Set<String> reached = new HashSet<>();
        for (int round = 0; round < 500; round++) {
            List<ForceOverride> all = randomOverrides();
            OverrideRanking ranking = new OverrideRanking(all, UnaryOperator.identity());
            for (ForceOverride override : all) {
                Set<ForceOverride> winners = winnersWithin(override.scope(), all);
                List<ForceOverride> rivals = winners.stream()
                        .filter(winner -> !winner.hasSameEffectAs(override))
                        .toList();
                boolean wholly = ranking.outrankingWholly(override).isPresent();

                assertThat(ranking.outranking(override).toList())
                        .as("the rivals of %s among %s", override, all)
                        .containsExactlyInAnyOrderElementsOf(rivals);
                assertThat(wholly)
                        .as("whether %s has lost every call among %s", override, all)
                        .isEqualTo(
                                rivals.stream().anyMatch(rival -> rival.scope().covers(override.scope())));
                assertThat(wholly && winners.contains(override)).isFalse();
                reached.add(wholly ? "wholly" : rivals.isEmpty() ? "not" : "partly");
            }
        }
        assertThat(reached).containsExactlyInAnyOrder("wholly", "partly", "not");
    }

    @Test
    void onlyAnOrderThatWinsAndGivesLessWeakensAnother() {
        ForceOverride half = override(1, 50, new Scope("pay/*", null, null));
        ForceOverride tenth = override(2, 10, new Scope("pay/refund", null, null));
        ForceOverride stop = override(3, 100, new Scope("pay/charge", null, null));
        ForceOverride close = override(4, 0, new Scope("pay/charge", "shop", null));
        OverrideRanking ranking = new OverrideRanking(List.of(half, tenth, stop, close), UnaryOperator.identity());

        assertThat(ranking.weakenedBy(half)).isEmpty();
        assertThat(ranking.weakenedBy(tenth)).containsExactly(half);
        assertThat(ranking.weakenedBy(stop)).isEmpty();
        assertThat(ranking.weakenedBy(close)).containsExactly(stop, half);
    }

    @Test
    void aScopeWithoutAPortCoversEveryPort() {
        Scope host = new Scope("pay/*", null, null);
        Scope port = new Scope("pay:8080/*", null, null);

        assertThat(host.covers(port)).isTrue();
        assertThat(port.covers(host)).isFalse();
        assertThat(host.overlap(port)).contains(port);
        assertThat(port.overlap(new Scope("pay:9090/*", null, null))).isEmpty();
    }

    private List<ForceOverride> randomOverrides() {
        List<ForceOverride> all = new ArrayList<>();
        for (int revision = 0; revision < 5; revision++) {
            Scope scope = new Scope(pick(PATTERNS), pick(SERVICES), pick(INSTANCES));
            all.add(override(revision, pick(List.of(0, 25, 50, 100)), scope));
        }
        return all;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** A force-close if it rejects nothing. */
    private static ForceOverride override(int revision, int rejectedPercent, Scope scope) {
        return rejectedPercent == 0
                ? new ForceOverride(Integer.toString(revision), OverrideAction.FORCE_CLOSE, 100, scope, revision)
                : new ForceOverride(
                        Integer.toString(revision), OverrideAction.FORCE_OPEN, rejectedPercent, scope, revision);
    }

    private static Set<ForceOverride> winnersWithin(Scope scope, List<ForceOverride> all) {
        Set<ForceOverride> winners = new HashSet<>();
        for (String service : List.of("shop", "bank", "other")) {
            for (String instance : List.of("one", "two", "other")) {
                List<ActiveOverride> held = all.stream()
                        .filter(one -> one.scope().reaches(service, instance))
                        .map(one -> new ActiveOverride(
                                one.id(),
                                one.action(),
                                one.scope(),
                                one.percent(),
                                one.createdRevision(),
                                OptionalLong.empty()))
                        .toList();
                CALLED.stream()
                        .filter(endpoint -> scope.reaches(service, instance) && scope.matchesEndpoint(endpoint))
                        .map(endpoint -> Objects.requireNonNull(
                                OverrideStage.of(held, endpoint, endpoint, 0).force()))
                        .forEach(winner -> winners.add(all.get(Integer.parseInt(winner.id()))));
            }
        }
        return winners;
    }
}
