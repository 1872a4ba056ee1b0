package dev.fusebox.proof.fleet;

import static dev.fusebox.proof.fleet.Scheduler.millis;

import dev.fusebox.CallRejectedException;
import dev.fusebox.Guard;
import dev.fusebox.internal.decider.Instance;
import dev.fusebox.internal.endpoint.EndpointObserver;
import dev.fusebox.internal.engine.Engine;
import dev.fusebox.internal.fleet.FallbackShare;
import dev.fusebox.internal.lease.LeaseRequests;
import dev.fusebox.internal.lease.Leases;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.ratelimit.LimitName;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.internal.time.Environment.Timer;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.ResourceBundle;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.DoubleSupplier;

/** A real engine, with a clock of its own and the link's rhythm. */
final class SimulatedInstance implements Environment {
    static final String ENDPOINT = "partner/orders";

    final Instance id;
    final Engine engine;

    /** In true time. */
    final List<Long> started = new ArrayList<>();

    int rejected;
    int failed;
    long lastSentAt;
    boolean dead;
    boolean cutOff;

    /** Hears nothing, though it is heard. */
    boolean deaf;

    double failureShare;

    private final SimulatedFleet fleet;
    private final Scheduler time;
    private final Random random;
    private final double clockRate;
    private final long clockOffset;
    private long pausedUntil;
    private boolean wakePending;
    private int load;

    SimulatedInstance(SimulatedFleet fleet, Instance id, Map<LimitName, FallbackShare> cached) {
        this.fleet = fleet;
        this.id = id;
        time = fleet.time;
        random = new Random(fleet.random.nextLong());
        clockRate = 1 + (2 * random.nextDouble() - 1) * fleet.clockError;
        clockOffset = random.nextLong();
        engine =
                new Engine(id.service(), id.name(), this, EndpointObserver.NONE, List.of(), List.of(), new SilentLog());
        engine.fleet().link(cached, this::wake);
        engine.apply(List.of(new VersionedPolicy(fleet.policy, 1)), List.of());
        time.after(millis(random.nextInt(100)), () -> time.every(millis(100), this::speak));
    }

    Guard guard() {
        return engine.guard(ENDPOINT);
    }

    /** At a steady pace, each gap within 5% of the mean. */
    SimulatedInstance call(double perSecond) {
        return call(perSecond, () -> 0.95 + random.nextDouble() / 10);
    }

    SimulatedInstance callAtRandom(double perSecond) {
        return call(perSecond, () -> -Math.log(1 - random.nextDouble()));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback sees both outcomes.
    void callOnce() {
        guard().callAsync(() -> {
                    started.add(time.now());
                    boolean fails = random.nextDouble() < failureShare;
                    failed += fails ? 1 : 0;
                    return fails
                            ? CompletableFuture.failedFuture(new IOException("down"))
                            : CompletableFuture.completedFuture("ok");
                })
                .whenComplete((result, thrown) -> rejected += thrown instanceof CallRejectedException ? 1 : 0);
    }

    /** As for a long garbage collection: its clock goes on. */
    void pause(double forMillis) {
        pausedUntil = time.now() + millis(forMillis);
    }

    void receive(Leases leases) {
        whenRunning(() -> {
            if (!cutOff && !deaf) {
                engine.fleet().receive(leases);
                wake();
            }
        });
    }

    long startedSince(long since) {
        return started.stream().filter(at -> at >= since).count();
    }

    @Override
    public long nanos() {
        return clockOffset + (long) (time.now() * clockRate);
    }

    @Override
    public double random() {
        return random.nextDouble();
    }

    @Override
    public void sleep(long nanos) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Timer schedule(long delayNanos, Runnable task) {
        AtomicBoolean cancelled = new AtomicBoolean();
        time.after(
                (long) Math.ceil(delayNanos / clockRate) + 1,
                () -> whenRunning(() -> {
                    if (!cancelled.get()) {
                        task.run();
                    }
                }));
        return () -> cancelled.set(true);
    }

    @Override
    public void resume(Runnable task) {
        schedule(0, task);
    }

    @Override
    public void isolate(Runnable task) {
        throw new UnsupportedOperationException();
    }

    private SimulatedInstance call(double perSecond, DoubleSupplier gaps) {
        int current = ++load;
        if (perSecond > 0) {
            long mean = millis(1000 / perSecond);
            time.after((long) (mean * random.nextDouble()), () -> callOn(current, mean, gaps));
        }
        return this;
    }

    private void callOn(int current, long mean, DoubleSupplier gaps) {
        if (current == load && !dead) {
            if (time.now() >= pausedUntil) {
                callOnce();
            }
            time.after((long) (mean * gaps.getAsDouble()), () -> callOn(current, mean, gaps));
        }
    }

    private void whenRunning(Runnable work) {
        if (time.now() < pausedUntil) {
            time.after(pausedUntil - time.now(), () -> whenRunning(work));
        } else if (!dead) {
            work.run();
        }
    }

    private void wake() {
        if (!wakePending) {
            wakePending = true;
            time.after(millis(10), () -> {
                wakePending = false;
                speak();
            });
        }
    }

    private void speak() {
        LeaseRequests requests =
                dead || time.now() < pausedUntil ? null : engine.fleet().next();
        if (requests != null && !cutOff) {
            lastSentAt = requests.sentAt();
            fleet.send(id, requests);
        }
    }

    private static final class SilentLog implements System.Logger {
        @Override
        public String getName() {
            return "silent";
        }

        @Override
        public boolean isLoggable(Level level) {
            return false;
        }

        @Override
        public void log(Level level, ResourceBundle bundle, String message, Throwable thrown) {}

        @Override
        public void log(Level level, ResourceBundle bundle, String format, Object... values) {}
    }
}
