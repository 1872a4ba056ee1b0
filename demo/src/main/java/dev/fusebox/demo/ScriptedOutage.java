package dev.fusebox.demo;

import dev.fusebox.demo.Dependency.Health;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Once a minute, one dependency turns slow and later mends. It gives way while the user has that one in hand. */
final class ScriptedOutage implements AutoCloseable {
    static final String VICTIM = "recommendations";

    private static final long TURNS_SLOW_AT = 15;
    private static final long MENDS_AT = 40;
    private static final long REPEATS_EVERY = 60;

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final Dependency victim;
    private final Shop shop;
    private boolean paused;
    private long fallbacksBefore;

    @SuppressWarnings("FutureReturnValueIgnored") // They run until the pool is shut down.
    ScriptedOutage(Dependency victim, Shop shop) {
        this.victim = victim;
        this.shop = shop;
        timer.scheduleAtFixedRate(this::turnSlow, TURNS_SLOW_AT, REPEATS_EVERY, TimeUnit.SECONDS);
        timer.scheduleAtFixedRate(this::mend, MENDS_AT, REPEATS_EVERY, TimeUnit.SECONDS);
    }

    synchronized void setByHand(Dependency dependency, Health health) {
        paused |= dependency.equals(victim);
        dependency.become(health);
        tell(dependency.name() + " is now " + health.word() + ", by your hand.");
    }

    synchronized boolean isPaused() {
        return paused;
    }

    synchronized void resume() {
        paused = false;
        victim.become(Health.HEALTHY);
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private synchronized void turnSlow() {
        if (!paused) {
            fallbacksBefore = shop.fallbacksFor(victim);
            victim.become(Health.SLOW);
            tell(VICTIM + " turns slow. Watch its circuits open.");
        }
    }

    private synchronized void mend() {
        if (!paused && victim.health() == Health.SLOW) {
            victim.become(Health.HEALTHY);
            tell(VICTIM + " is well again. The fallback has served " + (shop.fallbacksFor(victim) - fallbacksBefore)
                    + " calls, and the next trials will close the circuits.");
        }
    }

    private static void tell(String news) {
        System.out.println(
                LocalTime.now(ZoneId.systemDefault()).format(DateTimeFormatter.ofPattern("HH:mm:ss")) + "  " + news);
    }
}
