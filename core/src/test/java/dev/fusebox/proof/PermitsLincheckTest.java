package dev.fusebox.proof;

import static dev.fusebox.proof.Race.explore;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fusebox.internal.bulkhead.Compartment;
import dev.fusebox.internal.bulkhead.Compartment.Load;
import dev.fusebox.internal.bulkhead.Slot;
import dev.fusebox.internal.bulkhead.Turn;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Races on a compartment's slots, its limit and its queue. */
@Tag("lincheck")
class PermitsLincheckTest {

    @Test
    void ofTwoCallersExactlyOneGetsTheLastSlot() {
        explore(() -> {
            Compartment compartment = used(2);
            compartment.tryAcquire();
            Slot[] got = new Slot[2];

            return Race.between(() -> got[0] = compartment.tryAcquire(), () -> got[1] = compartment.tryAcquire())
                    .then(() -> {
                        assertNotEquals(got[0] == null, got[1] == null);
                        assertEquals(new Load(2, 0), compartment.load());
                    });
        });
    }

    @Test
    void withRoomForBothNeitherCallerIsRejectedAndThePeakIsTwo() {
        explore(() -> {
            Compartment compartment = used(1);
            compartment.resize(2, 0);

            return Race.between(compartment::tryAcquire, compartment::tryAcquire)
                    .then(() -> {
                        assertEquals(new Load(2, 0), compartment.load());
                        assertEquals(2, compartment.drainPeak());
                    });
        });
    }

    @Test
    void aCallerThatRacesWithALowerLimitIsEitherCountedOrRejected() {
        explore(() -> {
            Compartment compartment = used(2);
            Slot first = compartment.tryAcquire();
            compartment.tryAcquire();
            first.release();
            Slot[] got = new Slot[1];
            int[] counted = new int[1];

            return Race.between(() -> got[0] = compartment.tryAcquire(), () -> {
                        compartment.resize(1, 0);
                        counted[0] = compartment.load().running();
                    })
                    .then(() -> {
                        assertTrue(got[0] == null || counted[0] == 2);
                        assertEquals(new Load(got[0] == null ? 1 : 2, 0), compartment.load());
                    });
        });
    }

    @Test
    void whileTheLimitFallsToOneOnlyOneOfTwoLaterCallersRuns() {
        explore(() -> {
            Compartment compartment = used(2);
            Slot first = compartment.tryAcquire();
            Slot second = compartment.tryAcquire();
            first.release();

            return Race.between(second::release, () -> compartment.resize(1, 0)).then(() -> {
                compartment.tryAcquire();
                compartment.tryAcquire();
                assertEquals(new Load(1, 0), compartment.load());
            });
        });
    }

    @Test
    void aSlotThatIsReleasedAsACallerQueuesReachesThatCaller() {
        explore(() -> {
            Compartment compartment = used(1);
            Slot held = compartment.tryAcquire();
            Turn[] turn = new Turn[1];

            return Race.between(held::release, () -> turn[0] = compartment.enqueue())
                    .then(() -> {
                        assertTrue(isGranted(turn[0]));
                        assertEquals(new Load(1, 0), compartment.load());
                    });
        });
    }

    @Test
    void aNewcomerNeverOvertakesTheQueue() {
        explore(() -> {
            Compartment compartment = used(1);
            Slot held = compartment.tryAcquire();
            Turn turn = compartment.enqueue();

            return Race.between(held::release, compartment::tryAcquire).then(() -> {
                assertTrue(isGranted(turn));
                assertEquals(new Load(1, 0), compartment.load());
            });
        });
    }

    @Test
    void aTurnThatIsWithdrawnAsItIsServedKeepsTheSlotOrPassesItOn() {
        explore(() -> {
            Compartment compartment = used(1);
            Slot held = compartment.tryAcquire();
            Turn first = compartment.enqueue();
            Turn second = compartment.enqueue();

            return Race.between(held::release, first::withdraw).then(() -> {
                assertTrue(first.outcome().isDone());
                assertEquals(!isGranted(first), isGranted(second));
                assertEquals(new Load(1, isGranted(first) ? 1 : 0), compartment.load());
            });
        });
    }

    @Test
    void aHigherLimitAndAReleaseTogetherServeTwoTurns() {
        explore(() -> {
            Compartment compartment = used(1);
            Slot held = compartment.tryAcquire();
            Turn first = compartment.enqueue();
            Turn second = compartment.enqueue();

            return Race.between(held::release, () -> compartment.resize(2, 2)).then(() -> {
                assertTrue(isGranted(first) && isGranted(second));
                assertEquals(new Load(2, 0), compartment.load());
            });
        });
    }

    @Test
    void ofTwoCallersExactlyOneGetsTheLastPlaceInTheQueue() {
        explore(() -> {
            Compartment compartment = used(1);
            compartment.tryAcquire();
            compartment.enqueue();

            return Race.between(compartment::enqueue, compartment::enqueue)
                    .then(() -> assertEquals(new Load(1, 2), compartment.load()));
        });
    }

    /** Idle, with a queue for two. It has been full before, so that its slots can be taken without the lock. */
    private static Compartment used(int limit) {
        Compartment compartment = new Compartment(limit);
        compartment.resize(limit, 2);
        Slot[] slots = new Slot[limit];
        for (int i = 0; i < limit; i++) {
            slots[i] = compartment.tryAcquire();
        }
        for (Slot slot : slots) {
            slot.release();
        }
        return compartment;
    }

    private static boolean isGranted(Turn turn) {
        return turn.outcome().getNow(Optional.empty()).isPresent();
    }
}
