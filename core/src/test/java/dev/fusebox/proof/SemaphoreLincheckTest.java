package dev.fusebox.proof;

import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.fusebox.internal.bulkhead.Bulkhead;
import dev.fusebox.internal.bulkhead.Slot;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.jetbrains.lincheck.datastructures.ThreadIdGen;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Scenarios that Lincheck generates, from its fixed seed. Each thread holds at most one slot. */
@Tag("lincheck")
class SemaphoreLincheckTest {
    private static final int THREADS = 2;
    /** Lincheck also numbers a thread before the race and one after it. */
    private static final int HOLDERS = THREADS + 2;

    private static final int LIMIT = 2;

    @Test
    void aBulkheadIsLinearizableAsACounterWithALimit() {
        Race.options()
                .threads(THREADS)
                .actorsBefore(0)
                .actorsPerThread(3)
                .actorsAfter(1)
                .iterations(5)
                .sequentialSpecification(Counter.class)
                .check(Real.class);
    }

    @Test
    void aCallerIsRejectedOnlyForAnotherThatKeepsTheSlot() {
        Race.explore(() -> {
            Bulkhead bulkhead = new Real().bulkhead;
            bulkhead.resize(1, 0);
            Slot[] got = new Slot[2];

            return Race.between(() -> got[0] = bulkhead.tryAcquire(), () -> {
                        got[1] = bulkhead.tryAcquire();
                        bulkhead.tryAcquire();
                    })
                    .then(() -> assertNotEquals(got[0] == null, got[1] == null));
        });
    }

    public static final class Real {
        private final Bulkhead bulkhead = new Bulkhead(LIMIT);
        private final Slot[] held = new Slot[HOLDERS];

        /** Once it has been full, its slots can be taken without the lock. */
        public Real() {
            Slot first = bulkhead.tryAcquire();
            bulkhead.tryAcquire().release();
            first.release();
        }

        @Operation
        public boolean acquireOrRelease(@Param(gen = ThreadIdGen.class) int thread) {
            if (held[thread] == null) {
                held[thread] = bulkhead.tryAcquire();
            } else {
                held[thread].release();
                held[thread] = null;
            }
            return held[thread] != null;
        }

        @Operation
        public void resize(@Param(gen = IntGen.class, conf = "1:2") int limit) {
            bulkhead.resize(limit, 0);
        }
    }

    public static final class Counter {
        private final boolean[] holds = new boolean[HOLDERS];
        private int limit = LIMIT;
        private int running;

        public boolean acquireOrRelease(int thread) {
            if (holds[thread]) {
                holds[thread] = false;
                running--;
            } else if (running < limit) {
                holds[thread] = true;
                running++;
            }
            return holds[thread];
        }

        public void resize(int newLimit) {
            limit = newLimit;
        }
    }
}
