package dev.fusebox.internal.bulkhead;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.internal.bulkhead.Compartment.Load;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class CompartmentTest {
    /** More slots than it keeps. */
    private static final int MANY = 200;

    private final Compartment compartment = new Compartment(MANY);

    @Test
    void afterABurstItKeepsOnlySomeSlotsAndAdmitsAsManyAgain() {
        List<Slot> burst = takeAll();
        burst.forEach(Slot::release);

        assertThat(burst).hasSize(MANY);
        assertThat(compartment.load()).isEqualTo(new Load(0, 0));
        assertThat(compartment.keptSlots()).hasSizeLessThan(MANY);
        assertThat(takeAll()).hasSize(MANY);
    }

    @Test
    void theLastCallersOfABurstCountAgainstALowerLimit() {
        takeAll().subList(0, MANY - 3).forEach(Slot::release);

        compartment.resize(5, 0);

        assertThat(takeAll()).hasSize(2);
    }

    @Test
    void thePeakStartsAgainFromTheCallsThatStillRun() {
        compartment.resize(3, 0);
        takeAll().subList(0, 2).forEach(Slot::release);

        assertThat(compartment.drainPeak()).isEqualTo(3);
        assertThat(compartment.drainPeak()).isOne();
        compartment.tryAcquire().release();
        assertThat(compartment.drainPeak()).isEqualTo(2);
    }

    @Test
    void aTurnThatIsServedLeavesTheQueue() {
        compartment.resize(1, 2);
        Slot held = compartment.tryAcquire();
        Turn first = compartment.enqueue();
        Turn second = compartment.enqueue();

        held.release();

        assertThat(first.outcome().getNow(Optional.empty())).isPresent();
        assertThat(second.outcome()).isNotDone();
        assertThat(compartment.load()).isEqualTo(new Load(1, 1));
    }

    @Test
    void aTurnThatIsWithdrawnAfterItsGrantButBeforeItIsToldStillGetsTheSlot() {
        compartment.resize(0, 2);
        Turn first = compartment.enqueue();
        Turn second = compartment.enqueue();
        CompletableFuture<Void> withdrawn = first.outcome().thenRun(second::withdraw);

        compartment.resize(2, 2);

        assertThat(withdrawn).isCompleted();
        assertThat(second.outcome().getNow(Optional.empty())).isPresent();
    }

    @Test
    void afterOneThreadHasReadItsFiguresAnotherCanEnter() throws Exception {
        compartment.drainPeak();
        compartment.load();
        compartment.keptSlots();

        assertThat(CompletableFuture.supplyAsync(compartment::tryAcquire).get()).isNotNull();
    }

    @Test
    void aSlotThatWasTakenDuringAChangeIsKeptIfThereIsRoomForIt() {
        Slot taken = compartment.tryAcquire();
        compartment.resize(1, 0);

        assertThat(compartment.confirm(taken)).isSameAs(taken);
        assertThat(CompletableFuture.supplyAsync(compartment::load).join()).isEqualTo(new Load(1, 0));
    }

    @Test
    void aSlotThatWasTakenDuringAChangeIsGivenUpBeyondTheLimit() {
        compartment.tryAcquire();
        Slot taken = compartment.tryAcquire();
        compartment.resize(1, 0);

        assertThat(compartment.confirm(taken)).isNull();
        assertThat(compartment.load()).isEqualTo(new Load(1, 0));
    }

    @Test
    void aSlotThatWasTakenDuringAChangeGoesToWhoeverIsWaiting() {
        compartment.resize(1, 1);
        Slot taken = compartment.tryAcquire();
        Turn waiting = compartment.enqueue();

        assertThat(compartment.confirm(taken)).isNull();
        assertThat(waiting.outcome().getNow(Optional.empty())).contains(taken);
    }

    @Test
    void aWaiterIsStillServedAfterTheQueueHasBeenEditedAway() {
        compartment.resize(1, 1);
        Slot held = compartment.tryAcquire();
        Turn waiting = compartment.enqueue();
        compartment.resize(1, 0);

        held.release();

        assertThat(waiting.outcome().getNow(Optional.empty())).isPresent();
    }

    @Test
    void aThreadThatFoundItsUsualSlotTakenKeepsToTheOneThatItGotInstead() {
        compartment.resize(2, 0);
        takeAll().forEach(Slot::release);
        List<Slot> both = takeAll();
        both.forEach(Slot::release);

        assertThat(compartment.tryAcquire()).isSameAs(both.get(1));
    }

    private List<Slot> takeAll() {
        List<Slot> slots = new ArrayList<>();
        for (int tries = 0; tries <= MANY; tries++) {
            Optional.ofNullable(compartment.tryAcquire()).ifPresent(slots::add);
        }
        return slots;
    }
}
