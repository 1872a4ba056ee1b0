package dev.fusebox.benchmarks;

import dev.fusebox.Fusebox;
import dev.fusebox.LinkStatus;
import dev.fusebox.Statistics;
import dev.fusebox.resilience4j.FuseboxRegistries;
import dev.fusebox.spi.DecoratedEndpoint;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.retry.Retry;
import java.util.function.Supplier;

/** Resilience4j's decorators from joined registries, with an agent that reports to the control plane. */
final class JoinedSubject implements Subject {
    private final Fusebox fusebox;
    private final String name;
    private final Supplier<Object> decorated;

    JoinedSubject(Scenario scenario, Work work, boolean pushed) throws InterruptedException {
        name = pushed ? scenario.endpoint() : "no-policy";
        fusebox = ControlPlane.connectAgent();
        FuseboxRegistries registries = FuseboxRegistries.of(fusebox);
        Bulkhead bulkhead = registries.bulkheads().bulkhead(name, Resilience4jSubject.BULKHEAD);
        CircuitBreaker breaker =
                registries.circuitBreakers().circuitBreaker(name, Resilience4jSubject.breaker(scenario));
        Retry retry = registries.retries().retry(name, Resilience4jSubject.RETRY);
        decorated = Retry.decorateSupplier(retry, breaker.decorateSupplier(Bulkhead.decorateSupplier(bulkhead, work)));
        if (DecoratedEndpoint.of(fusebox.guard(name)).pushed().breaker().isPresent() != pushed) {
            throw new IllegalStateException("The agent does not have the policy of " + scenario);
        }
    }

    @Override
    public Object call() {
        return decorated.get();
    }

    @Override
    public void finish() {
        Statistics counted = fusebox.guard(name).statistics();
        LinkStatus link = fusebox.linkStatus();
        fusebox.close();
        if (link.state() != LinkStatus.State.CONNECTED
                || counted.successes() == 0
                || counted.successes() != counted.attempts()) {
            throw new IllegalStateException("The calls did not go as intended: " + counted + ", " + link);
        }
    }
}
