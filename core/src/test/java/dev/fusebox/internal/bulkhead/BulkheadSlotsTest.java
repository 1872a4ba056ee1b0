package dev.fusebox.internal.bulkhead;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.internal.adaptive.AdaptiveLimit;
import dev.fusebox.internal.bulkhead.Bulkhead.Load;
import dev.fusebox.internal.time.FakeEnvironment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class BulkheadSlotsTest {
    /** More slots than it keeps. */
    private static final int MANY = 200;

    private final Bulkhead bulkhead = new Bulkhead(MANY);

    @Test
    void afterABurstItKeepsOnlySomeSlotsAndAdmitsAsManyAgain() {
        List<Slot> burst = takeAll();
        burst.forEach(Slot::release);

        assertThat(burst).hasSize(MANY);
        assertThat(bulkhead.load()).isEqualTo(new Load(0, 0));
        assertThat(bulkhead.keptSlots()).hasSizeLessThan(MANY);
        assertThat(takeAll()).hasSize(MANY);
    }

    @Test
    void theLastCallersOfABurstCountAgainstALowerLimit() {
        takeAll().subList(0, MANY - 3).forEach(Slot::release);

        bulkhead.resize(5, 0);

        assertThat(takeAll()).hasSize(2);
    }

    @Test
    void onlyAKeptSlotHasSamplesAndItKeepsThemUntilTheLimitIsAnother() {
        List<Slot> burst = takeAll();
        AdaptiveLimit first = new AdaptiveLimit(1, MANY, new FakeEnvironment(), () -> 0, () -> {});
        AdaptiveLimit second = new AdaptiveLimit(1, MANY, new FakeEnvironment(), () -> 0, () -> {});
        Slot kept = burst.get(0);

        assertThat(kept.samplesFor(first)).isNotNull().isSameAs(kept.samplesFor(first));
        assertThat(kept.samplesFor(second).areFor(second)).isTrue();
        assertThat(burst.get(MANY - 1).samplesFor(first)).isNull();
    }

    @Test
    void thePeakStartsAgainFromTheCallsThatStillRun() {
        bulkhead.resize(3, 0);
        takeAll().subList(0, 2).forEach(Slot::release);

        assertThat(bulkhead.drainPeak()).isEqualTo(3);
        assertThat(bulkhead.drainPeak()).isOne();
        bulkhead.tryAcquire().release();
        assertThat(bulkhead.drainPeak()).isEqualTo(2);
    }

    @Test
    void aTurnThatIsServedLeavesTheQueue() {
        bulkhead.resize(1, 2);
        Slot held = bulkhead.tryAcquire();
        QueueEntry first = bulkhead.enqueue();
        QueueEntry second = bulkhead.enqueue();

        held.release();

        assertThat(first.outcome().getNow(Optional.empty())).isPresent();
        assertThat(second.outcome()).isNotDone();
        assertThat(bulkhead.load()).isEqualTo(new Load(1, 1));
    }

    @Test
    void aTurnThatIsWithdrawnAfterItsGrantButBeforeItIsToldStillGetsTheSlot() {
        bulkhead.resize(0, 2);
        QueueEntry first = bulkhead.enqueue();
        QueueEntry second = bulkhead.enqueue();
        CompletableFuture<Void> withdrawn = first.outcome().thenRun(second::withdraw);

        bulkhead.resize(2, 2);

        assertThat(withdrawn).isCompleted();
        assertThat(second.outcome().getNow(Optional.empty())).isPresent();
    }

    @Test
    void afterOneThreadHasReadItsFiguresAnotherCanEnter() throws Exception {
        bulkhead.drainPeak();
        bulkhead.load();
        bulkhead.keptSlots();

        assertThat(CompletableFuture.supplyAsync(bulkhead::tryAcquire).get()).isNotNull();
    }

    @Test
    void aSlotThatWasTakenDuringAChangeIsKeptIfThereIsRoomForIt() {
        Slot taken = bulkhead.tryAcquire();
        bulkhead.resize(1, 0);

        assertThat(bulkhead.confirm(taken)).isSameAs(taken);
        assertThat(CompletableFuture.supplyAsync(bulkhead::load).join()).isEqualTo(new Load(1, 0));
    }

    @Test
    void aSlotThatWasTakenDuringAChangeIsGivenUpBeyondTheLimit() {
        bulkhead.tryAcquire();
        Slot taken = bulkhead.tryAcquire();
        bulkhead.resize(1, 0);

        assertThat(bulkhead.confirm(taken)).isNull();
        assertThat(bulkhead.load()).isEqualTo(new Load(1, 0));
    }

    @Test
    void aSlotThatWasTakenDuringAChangeGoesToWhoeverIsWaiting() {
        bulkhead.resize(1, 1);
        Slot taken = bulkhead.tryAcquire();
        QueueEntry waiting = bulkhead.enqueue();

        assertThat(bulkhead.confirm(taken)).isNull();
        assertThat(waiting.outcome().getNow(Optional.empty())).contains(taken);
    }

    @Test
    void aWaiterIsStillServedAfterTheQueueHasBeenEditedAway() {
        bulkhead.resize(1, 1);
        Slot held = bulkhead.tryAcquire();
        QueueEntry waiting = bulkhead.enqueue();
        bulkhead.resize(1, 0);

        held.release();

        assertThat(waiting.outcome().getNow(Optional.empty())).isPresent();
    }

    @Test
    void aThreadThatFoundItsUsualSlotTakenKeepsToTheOneThatItGotInstead() {
        bulkhead.resize(2, 0);
        takeAll().forEach(Slot::release);
        List<Slot> both = takeAll();
        both.forEach(Slot::release);

        assertThat(bulkhead.tryAcquire()).isSameAs(both.get(1));
    }

    private List<Slot> takeAll() {
        List<Slot> slots = new ArrayList<>();
        for (int tries = 0; tries <= MANY; tries++) {
            Optional.ofNullable(bulkhead.tryAcquire()).ifPresent(slots::add);
        }
        return slots;
    }

    @Test
    void onlyAChangedSectionSetsTheLimitAgain() {
        bulkhead.follow(BulkheadPolicy.builder(2).build(), new FakeEnvironment());
        bulkhead.resize(1, 0);
        bulkhead.tryAcquire();

        bulkhead.follow(BulkheadPolicy.builder(2).build(), new FakeEnvironment());
        assertThat(bulkhead.tryAcquire()).isNull();

        bulkhead.follow(BulkheadPolicy.builder(3).build(), new FakeEnvironment());
        assertThat(bulkhead.tryAcquire()).isNotNull();
    }

    @Test
    void withItsSectionGoneItHasNoLimit() {
        bulkhead.follow(BulkheadPolicy.builder(1).build(), new FakeEnvironment());
        bulkhead.tryAcquire();

        bulkhead.follow(null, new FakeEnvironment());

        assertThat(bulkhead.tryAcquire()).isNotNull();
    }
}
