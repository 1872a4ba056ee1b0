package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.DecisionScope;
import dev.fusebox.Policy;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.spi.AdapterGuard;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RateLimitEditTest extends RateLimitFixture {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEditNeverRefills(boolean shared) {
        limit(RateLimitPolicy.builder(5).shared(shared));
        succeed(4);

        limit(RateLimitPolicy.builder(2).shared(shared));
        assertThat(admitted(9)).isZero();
        limit(RateLimitPolicy.builder(7).shared(shared).scope(DecisionScope.FLEET));
        assertThat(admitted(9)).isEqualTo(3);
        limit(RateLimitPolicy.builder(7).shared(shared).per(seconds(10)));
        assertThat(retryAfter()).isEqualTo(seconds(10));
    }

    @Test
    void theTurnsOfAllEndpointsCountOnceTheyShareALimit() {
        limit(RateLimitPolicy.builder(5));
        succeed(2);
        engine.guard("payments/refund").call(() -> "ran");

        limit(RateLimitPolicy.builder(5).shared(true));

        assertThat(admitted(5)).isEqualTo(2);
    }

    @Test
    void anEndpointThatStopsSharingKeepsTheTurnsThatWereTaken() {
        limit(RateLimitPolicy.builder(5).shared(true));
        succeed(3);

        limit(RateLimitPolicy.builder(5));

        assertThat(admitted(5)).isEqualTo(2);
    }

    @Test
    void aRenamedSharedPolicyKeepsEachTurnOnceAndAtItsTime() {
        RateLimitPolicy.Builder hourly =
                RateLimitPolicy.builder(5).per(seconds(3600)).shared(true);
        limit(hourly);
        succeed(2);
        engine.guard("payments/refund").call(() -> "ran");
        time.advance(seconds(3590));

        Policy renamed = Policy.builder("partner", "payments/*")
                .rateLimit(hourly.build())
                .build();
        engine.apply(List.of(new VersionedPolicy(renamed, 1)), List.of());

        assertThat(admitted(5)).isEqualTo(2);
        assertThat(retryAfter()).isEqualTo(seconds(10));
    }

    @Test
    void theSpacingAndAPauseOutlastAMoveToAnotherLimiter() {
        limit(RateLimitPolicy.builder(10).burst(1));
        succeed(1);
        time.advance(millis(30));
        limit(RateLimitPolicy.builder(10).burst(1).shared(true));
        assertThat(retryAfter()).isEqualTo(millis(70));

        AdapterGuard.of(guard).pauseRateLimit(seconds(20));
        limit(RateLimitPolicy.builder(10));
        assertThat(retryAfter()).isEqualTo(seconds(20));
    }

    @Test
    void aRiseLetsWaitersInAtOnce() {
        limit(RateLimitPolicy.builder(1).maxWait(seconds(5)));
        List<CompletableFuture<Long>> calls = List.of(start(), start(), start());

        limit(RateLimitPolicy.builder(2).maxWait(seconds(5)));
        time.advance(seconds(1));

        assertThat(calls).extracting(call -> call.getNow(null)).containsExactly(0L, 0L, 1000L);
    }

    @Test
    void aCallThatWaitedBeforeTheLimitWasSharedCountsAgainstTheSharedOne() {
        limit(RateLimitPolicy.builder(1).maxWait(seconds(5)));
        succeed(1);
        CompletableFuture<Long> earlier = start();

        limit(RateLimitPolicy.builder(1).maxWait(seconds(5)).shared(true));
        CompletableFuture<Long> later = start();
        time.advance(seconds(5));

        assertThat(List.of(earlier, later))
                .extracting(call -> call.getNow(null))
                .containsExactlyInAnyOrder(1000L, 2000L);
    }

    @Test
    void aWaiterThatHasMovedToALimitOfItsOwnLeavesItsTurnToTheSharedOne() {
        Policy shared = Policy.builder("payments", "payments/*")
                .rateLimit(RateLimitPolicy.builder(1)
                        .maxWait(seconds(5))
                        .shared(true)
                        .build())
                .build();
        Policy own = Policy.builder("charge", ENDPOINT)
                .rateLimit(RateLimitPolicy.builder(5).build())
                .build();
        engine.apply(List.of(new VersionedPolicy(shared, 1)), List.of());
        succeed(1);
        CompletableFuture<Long> waiter = start();

        engine.apply(List.of(new VersionedPolicy(shared, 1), new VersionedPolicy(own, 1)), List.of());
        time.advance(seconds(1));

        assertThat(waiter).isCompleted();
        assertThat(engine.guard("payments/refund").callAsync(() -> CompletableFuture.completedFuture("ran")))
                .isCompletedWithValue("ran");
    }

    @Test
    void aWaiterStillRunsWhenTheLimitIsRemoved() {
        limit(RateLimitPolicy.builder(1).maxWait(seconds(5)));
        succeed(1);
        CompletableFuture<Long> waiter = start();

        push(policy -> policy.rateLimit(RateLimitPolicy.disabled()));
        assertThat(admitted(9)).isEqualTo(9);
        time.advance(seconds(1));

        assertThat(waiter).isCompleted();
        assertThat(time.pendingTimers()).isZero();
    }
}
