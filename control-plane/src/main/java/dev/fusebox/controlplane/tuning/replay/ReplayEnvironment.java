package dev.fusebox.controlplane.tuning.replay;

import dev.fusebox.internal.time.Environment;
import java.util.SplittableRandom;

/** The time and the luck of one simulation. */
final class ReplayEnvironment implements Environment {
    private final SplittableRandom random;
    private long now;

    ReplayEnvironment(long seed) {
        this.random = new SplittableRandom(seed);
    }

    void moveTo(double seconds) {
        now = (long) (seconds * 1e9);
    }

    boolean happens(double odds) {
        return odds > 0 && random.nextDouble() < odds;
    }

    @Override
    public long nanos() {
        return now;
    }

    @Override
    public double random() {
        return random.nextDouble();
    }

    /** The next call notices the end of a cool-down, and no trial hangs. */
    @Override
    public Timer schedule(long delayNanos, Runnable task) {
        return Timer.NONE;
    }

    @Override
    public void sleep(long nanos) {
        now += nanos;
    }

    @Override
    public void resume(Runnable task) {
        task.run();
    }

    @Override
    public void isolate(Runnable task) {
        task.run();
    }
}
