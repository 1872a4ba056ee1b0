package dev.fusebox.proof;

import static dev.fusebox.proof.Race.explore;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fusebox.internal.bulkhead.Bulkhead;
import dev.fusebox.internal.bulkhead.Bulkhead.Load;
import dev.fusebox.internal.bulkhead.QueueEntry;
import dev.fusebox.internal.bulkhead.Slot;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Races on a bulkhead's slots, its limit and its queue. */
@Tag("lincheck")
class PermitsLincheckTest {

    @Test
    void ofTwoCallersExactlyOneGetsTheLastSlot() {
        explore(() -> {
            Bulkhead bulkhead = used(2);
            bulkhead.tryAcquire();
            Slot[] got = new Slot[2];

            return Race.between(() -> got[0] = bulkhead.tryAcquire(), () -> got[1] = bulkhead.tryAcquire())
                    .then(() -> {
                        assertNotEquals(got[0] == null, got[1] == null);
                        assertEquals(new Load(2, 0), bulkhead.load());
                    });
        });
    }

    @Test
    void withRoomForBothNeitherCallerIsRejectedAndThePeakIsTwo() {
        explore(() -> {
            Bulkhead bulkhead = used(1);
            bulkhead.resize(2, 0);

            return Race.between(bulkhead::tryAcquire, bulkhead::tryAcquire).then(() -> {
                assertEquals(new Load(2, 0), bulkhead.load());
                assertEquals(2, bulkhead.drainPeak());
            });
        });
    }

    @Test
    void aCallerThatRacesWithALowerLimitIsEitherCountedOrRejected() {
        explore(() -> {
            Bulkhead bulkhead = used(2);
            Slot first = bulkhead.tryAcquire();
            bulkhead.tryAcquire();
            first.release();
            Slot[] got = new Slot[1];
            int[] counted = new int[1];

            return Race.between(() -> got[0] = bulkhead.tryAcquire(), () -> {
                        bulkhead.resize(1, 0);
                        counted[0] = bulkhead.load().running();
                    })
                    .then(() -> {
                        assertTrue(got[0] == null || counted[0] == 2);
                        assertEquals(new Load(got[0] == null ? 1 : 2, 0), bulkhead.load());
                    });
        });
    }

    @Test
    void whileTheLimitFallsToOneOnlyOneOfTwoLaterCallersRuns() {
        explore(() -> {
            Bulkhead bulkhead = used(2);
            Slot first = bulkhead.tryAcquire();
            Slot second = bulkhead.tryAcquire();
            first.release();

            return Race.between(second::release, () -> bulkhead.resize(1, 0)).then(() -> {
                bulkhead.tryAcquire();
                bulkhead.tryAcquire();
                assertEquals(new Load(1, 0), bulkhead.load());
            });
        });
    }

    @Test
    void aSlotThatIsReleasedAsACallerQueuesReachesThatCaller() {
        explore(() -> {
            Bulkhead bulkhead = used(1);
            Slot held = bulkhead.tryAcquire();
            QueueEntry[] turn = new QueueEntry[1];

            return Race.between(held::release, () -> turn[0] = bulkhead.enqueue())
                    .then(() -> {
                        assertTrue(isGranted(turn[0]));
                        assertEquals(new Load(1, 0), bulkhead.load());
                    });
        });
    }

    @Test
    void aNewcomerNeverOvertakesTheQueue() {
        explore(() -> {
            Bulkhead bulkhead = used(1);
            Slot held = bulkhead.tryAcquire();
            QueueEntry turn = bulkhead.enqueue();

            return Race.between(held::release, bulkhead::tryAcquire).then(() -> {
                assertTrue(isGranted(turn));
                assertEquals(new Load(1, 0), bulkhead.load());
            });
        });
    }

    @Test
    void aTurnThatIsWithdrawnAsItIsServedKeepsTheSlotOrPassesItOn() {
        explore(() -> {
            Bulkhead bulkhead = used(1);
            Slot held = bulkhead.tryAcquire();
            QueueEntry first = bulkhead.enqueue();
            QueueEntry second = bulkhead.enqueue();

            return Race.between(held::release, first::withdraw).then(() -> {
                assertTrue(first.outcome().isDone());
                assertEquals(!isGranted(first), isGranted(second));
                assertEquals(new Load(1, isGranted(first) ? 1 : 0), bulkhead.load());
            });
        });
    }

    @Test
    void aHigherLimitAndAReleaseTogetherServeTwoTurns() {
        explore(() -> {
            Bulkhead bulkhead = used(1);
            Slot held = bulkhead.tryAcquire();
            QueueEntry first = bulkhead.enqueue();
            QueueEntry second = bulkhead.enqueue();

            return Race.between(held::release, () -> bulkhead.resize(2, 2)).then(() -> {
                assertTrue(isGranted(first) && isGranted(second));
                assertEquals(new Load(2, 0), bulkhead.load());
            });
        });
    }

    @Test
    void ofTwoCallersExactlyOneGetsTheLastPlaceInTheQueue() {
        explore(() -> {
            Bulkhead bulkhead = used(1);
            bulkhead.tryAcquire();
            bulkhead.enqueue();

            return Race.between(bulkhead::enqueue, bulkhead::enqueue)
                    .then(() -> assertEquals(new Load(1, 2), bulkhead.load()));
        });
    }

    @Test
    void whileASlotIsReplacedByABusyOneNoMoreThanTheLimitRun() {
        explore(() -> {
            Bulkhead bulkhead = used(2);
            Slot held = bulkhead.tryAcquire();
            Slot[] got = new Slot[3];

            return Race.between(held::releaseAsBusy, () -> Arrays.setAll(got, none -> bulkhead.tryAcquire()))
                    .then(() -> {
                        int running =
                                (int) Stream.of(got).filter(Objects::nonNull).count();
                        assertEquals(new Load(running, 0), bulkhead.load());
                        assertEquals(running == 1, bulkhead.tryAcquire() != null);
                        assertEquals(new Load(2, 0), bulkhead.load());
                    });
        });
    }

    /** Idle, with a queue for two. It has been full before, so that its slots can be taken without the lock. */
    private static Bulkhead used(int limit) {
        Bulkhead bulkhead = new Bulkhead(limit);
        bulkhead.resize(limit, 2);
        Slot[] slots = new Slot[limit];
        for (int i = 0; i < limit; i++) {
            slots[i] = bulkhead.tryAcquire();
        }
        for (Slot slot : slots) {
            slot.release();
        }
        return bulkhead;
    }

    private static boolean isGranted(QueueEntry turn) {
        return turn.outcome().getNow(Optional.empty()).isPresent();
    }
}
