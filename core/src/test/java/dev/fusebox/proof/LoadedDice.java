package dev.fusebox.proof;

import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.time.FakeEnvironment;

/** Fake time, with a random number that is whatever it was last set to. */
final class LoadedDice implements Environment {
    final FakeEnvironment time = new FakeEnvironment();
    double roll;

    @Override
    public double random() {
        return roll;
    }

    @Override
    public long nanos() {
        return time.nanos();
    }

    @Override
    public void sleep(long nanos) {
        time.sleep(nanos);
    }

    @Override
    public Timer schedule(long delayNanos, Runnable task) {
        return time.schedule(delayNanos, task);
    }

    @Override
    public void resume(Runnable task) {
        time.resume(task);
    }

    @Override
    public void isolate(Runnable task) {
        time.isolate(task);
    }
}
