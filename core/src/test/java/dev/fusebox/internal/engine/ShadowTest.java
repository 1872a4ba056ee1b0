package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.Policy;
import dev.fusebox.internal.policy.Audience;
import dev.fusebox.internal.policy.Candidates;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.spi.DecoratedEndpoint;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ShadowTest extends EngineFixture {
    private static final BreakerPolicy TOUCHY =
            BreakerPolicy.builder().windowCalls(2).openFor(seconds(10)).build();
    private static final BreakerPolicy STOLID =
            BreakerPolicy.builder().windowCalls(100).build();

    @Test
    void aShadowTripsAndRecoversOnTheSameCallsAndRejectsNothing() {
        run(STOLID, TOUCHY);
        fail(2);

        assertThat(admitted(5)).isEqualTo(5);
        time.advance(seconds(10));
        succeed(3);

        assertThat(transitions).isEmpty();
        assertThat(traffic().counts())
                .contains(
                        entry(Counter.SHADOW_TRIPS, 1L),
                        entry(Counter.SHADOW_REJECTED, 5L),
                        entry(Counter.SHADOW_REJECTED_SUCCESSES, 5L))
                .doesNotContainKey(Counter.TRIPS);
    }

    @Test
    void aShadowAlsoJudgesCallsThatRunThroughDecorators() {
        run(STOLID, TOUCHY);
        DecoratedEndpoint decorated = DecoratedEndpoint.of(engine.guard(ENDPOINT));

        decorated.breaker().record(true, null, 1);
        decorated.breaker().observe(true, null, 1);
        decorated.breaker().record(false, null, 1);

        assertThat(transitions).isEmpty();
        assertThat(traffic().counts())
                .contains(entry(Counter.SHADOW_TRIPS, 1L), entry(Counter.SHADOW_REJECTED_SUCCESSES, 1L));
    }

    @Test
    void whatTheLiveBreakerRejectsIsUnseenUnlessTheShadowWouldHaveToo() {
        run(TOUCHY, STOLID);
        fail(2);
        assertThat(admitted(4)).isZero();
        assertThat(traffic().counts()).contains(entry(Counter.TRIPS, 1L), entry(Counter.SHADOW_UNSEEN, 4L));

        engine.reset(new Scope(ENDPOINT, null, null));
        engine.apply(
                List.of(policy(TOUCHY, 1)),
                List.of(),
                new Candidates(Set.of("payments"), List.of(policy(TOUCHY, 3)), List.of()));
        fail(2);
        admitted(4);
        assertThat(traffic().counts())
                .contains(entry(Counter.SHADOW_REJECTED, 4L))
                .doesNotContainKey(Counter.SHADOW_UNSEEN);
    }

    @Test
    void eachJudgesExceptionsAndSlowCallsByItsOwnRules() {
        run(BreakerPolicy.builder().ignoreExceptions("java.io.IOException").build(), TOUCHY);
        fail(2);
        assertThat(traffic().count(Counter.SHADOW_TRIPS)).isOne();

        run(
                STOLID,
                BreakerPolicy.builder()
                        .windowCalls(1)
                        .slowAfter(seconds(1))
                        .ignoreExceptions("java.io.IOException")
                        .build());
        fail(2);
        assertThat(traffic().count(Counter.SHADOW_TRIPS)).isZero();
        guard.call(() -> {
            time.advance(seconds(2));
            return "late";
        });
        assertThat(traffic().count(Counter.SHADOW_TRIPS)).isOne();
    }

    @Test
    void aTrialThatEndsUnjudgedIsGivenBackAndAnotherSnapshotKeepsTheState() {
        run(STOLID, TOUCHY);
        fail(2);
        run(STOLID, TOUCHY);
        succeed(1);
        time.advance(seconds(10));
        guard.acquire().close();
        succeed(3);

        assertThat(traffic().count(Counter.SHADOW_REJECTED)).isOne();
    }

    @Test
    void promotionKeepsTheLiveBreakersStateAndEndsTheShadow() {
        run(TOUCHY, STOLID);
        fail(2);
        traffic();

        engine.apply(List.of(policy(STOLID, 2)), List.of());

        assertThat(admitted(3)).isZero();
        assertThat(traffic().counts()).containsOnlyKeys(Counter.REJECTED_OPEN, Counter.FALLBACKS);
    }

    @Test
    void aWiderAudienceKeepsTheNarrowerAndHasAboutItsShare() {
        List<Set<Integer>> chosen = Stream.of(10.0, 50.0, 100.0)
                .map(percent -> IntStream.range(0, 2000)
                        .filter(n -> new Audience(percent, Map.of()).includes("p", "s", "pod-" + n, Map.of()))
                        .boxed()
                        .collect(Collectors.toSet()))
                .toList();

        assertThat(chosen.get(0)).hasSizeBetween(160, 240);
        assertThat(chosen.get(1)).hasSizeBetween(930, 1070).containsAll(chosen.get(0));
        assertThat(chosen.get(2)).hasSize(2000);
        assertThat(new Audience(100, Map.of("zone", "east")).includes("p", "s", "i", Map.of("zone", "west")))
                .isFalse();
    }

    private void run(BreakerPolicy live, BreakerPolicy shadow) {
        engine.apply(
                List.of(policy(live, 1)),
                List.of(),
                new Candidates(Set.of("payments"), List.of(policy(shadow, 2)), List.of()));
    }

    private static VersionedPolicy policy(BreakerPolicy breaker, long version) {
        return new VersionedPolicy(
                Policy.builder("payments", "payments/*").breaker(breaker).build(), version);
    }
}
