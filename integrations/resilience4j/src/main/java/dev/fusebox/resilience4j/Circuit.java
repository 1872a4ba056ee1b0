package dev.fusebox.resilience4j;

import dev.fusebox.Fusebox;
import dev.fusebox.Policy;
import dev.fusebox.spi.DecoratedEndpoint;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The decorators that share a name, and their endpoint. */
final class Circuit {
    /** What the dashboard and the log call the decorators' own numbers. */
    private static final String POLICY_NAME = "resilience4j";

    final String name;
    final DecoratedEndpoint endpoint;
    final CallCounter counter;
    final Drills drills;

    private final List<StandIn> decorators = new CopyOnWriteArrayList<>();
    private volatile boolean hasSemaphore;

    /** Throws an {@link IllegalArgumentException} for a name that no endpoint can have. */
    Circuit(String name, Fusebox fusebox) {
        if (Policy.builder(POLICY_NAME, name).build().endpoint().endsWith("*")) {
            throw new IllegalArgumentException("an endpoint cannot end in *");
        }
        this.name = name;
        this.endpoint = DecoratedEndpoint.of(fusebox.guard(name));
        this.counter = new CallCounter(name, endpoint);
        this.drills = new Drills(endpoint);
        endpoint.onChange(() -> decorators.forEach(StandIn::catchUp));
    }

    DecoratedEndpoint.PushedPolicy pushed() {
        return endpoint.pushed();
    }

    /** A policy has one bulkhead section, which is then that of the semaphore and not of a thread pool. */
    boolean hasSemaphore() {
        return hasSemaphore;
    }

    /** Throws an {@link IllegalArgumentException} if no policy can have its numbers. */
    synchronized void add(StandIn decorator) {
        decorator.describe(Policy.builder(POLICY_NAME, name));
        decorators.add(decorator);
        declare();
        decorator.catchUp();
    }

    synchronized void remove(StandIn decorator) {
        decorators.remove(decorator);
        decorator.leave();
        declare();
    }

    /** After any change of a decorator's own numbers. Of two that give one section, the later kind wins, and then the newer. */
    synchronized void declare() {
        Policy.Builder own = Policy.builder(POLICY_NAME, name);
        decorators.stream().sorted(Comparator.comparing(StandIn::kind)).forEach(decorator -> decorator.describe(own));
        List<String> inexact = decorators.stream()
                .flatMap(decorator -> decorator.inexact().stream())
                .toList();
        if (!inexact.isEmpty()) {
            own.description("A policy made of these numbers will behave differently, because "
                    + String.join(", and ", inexact) + ".");
        }
        hasSemaphore = decorators.stream().anyMatch(decorator -> decorator.kind() == Kind.BULKHEAD);
        endpoint.declare(own.build());
    }
}
