package dev.fusebox.experiments.adaptive;

import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Real workers behind one queue, whose number can change. */
final class Workers {
    private static final class Permits extends Semaphore {
        private static final long serialVersionUID = 1;

        Permits() {
            super(0, true);
        }

        void add(int more) {
            if (more < 0) {
                reducePermits(-more);
            } else {
                release(more);
            }
        }
    }

    private final Permits permits = new Permits();
    private final Random random;
    private volatile Stage stage = new Stage(0, 0, 0, 0);

    Workers(Random random) {
        this.random = random;
    }

    synchronized void enter(Stage next) {
        permits.add(next.workers() - stage.workers());
        stage = next;
    }

    String serve() throws InterruptedException {
        permits.acquire();
        try {
            TimeUnit.NANOSECONDS.sleep(Scheduler.nanos(SimulatedDependency.serviceTime(stage.latency(), random)));
            return "served";
        } finally {
            permits.release();
        }
    }
}
