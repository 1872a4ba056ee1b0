package dev.fusebox.demo;

import dev.fusebox.demo.Dependency.Health;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Plays each {@link Outage} once a minute. An outage gives way while the user has its dependency in hand. */
final class ScriptedOutages implements AutoCloseable {
    private static final long REPEATS_EVERY = 60;

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final Dependencies dependencies;
    private final Shop shop;
    private final Set<String> inHand = new HashSet<>();
    private final Map<Outage, Long> fallbacksBefore = new HashMap<>();

    @SuppressWarnings("FutureReturnValueIgnored") // They run until the pool is shut down.
    ScriptedOutages(Dependencies dependencies, Shop shop) {
        this.dependencies = dependencies;
        this.shop = shop;
        for (Outage outage : Outage.SCRIPT) {
            timer.scheduleAtFixedRate(() -> begin(outage), outage.beginsAt(), REPEATS_EVERY, TimeUnit.SECONDS);
            timer.scheduleAtFixedRate(() -> mend(outage), outage.mendsAt(), REPEATS_EVERY, TimeUnit.SECONDS);
        }
    }

    synchronized void setByHand(Dependency dependency, Health health) {
        inHand.add(dependency.name());
        dependency.become(health);
        tell(dependency.name() + " is now " + health.word() + ", by your hand.");
    }

    synchronized boolean isPaused(Outage outage) {
        return inHand.contains(outage.dependency());
    }

    synchronized void resume(Outage outage) {
        inHand.remove(outage.dependency());
        victimOf(outage).become(Health.HEALTHY);
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private synchronized void begin(Outage outage) {
        if (!isPaused(outage)) {
            Dependency victim = victimOf(outage);
            fallbacksBefore.put(outage, shop.fallbacksFor(victim));
            victim.become(outage.health());
            tell(victim.name() + " " + outage.happens() + ". " + outage.watch());
        }
    }

    private synchronized void mend(Outage outage) {
        Dependency victim = victimOf(outage);
        if (!isPaused(outage) && victim.health() == outage.health()) {
            victim.become(Health.HEALTHY);
            long served = shop.fallbacksFor(victim) - fallbacksBefore.getOrDefault(outage, 0L);
            tell(victim.name() + " is well again. The fallback has served " + served
                    + " calls, and the next trials will close the circuits.");
        }
    }

    private Dependency victimOf(Outage outage) {
        return dependencies.named(outage.dependency());
    }

    private static void tell(String news) {
        System.out.println(
                LocalTime.now(ZoneId.systemDefault()).format(DateTimeFormatter.ofPattern("HH:mm:ss")) + "  " + news);
    }
}
