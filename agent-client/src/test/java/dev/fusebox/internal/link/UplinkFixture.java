package dev.fusebox.internal.link;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.Policy;
import dev.fusebox.Verdict;
import dev.fusebox.internal.engine.Engine;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.Welcome;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** An engine and its uplink on the test's clock. The test takes the link's part. Every breaker trips on one failure. */
abstract class UplinkFixture implements Environment {
    static final Duration INTERVAL = Duration.ofSeconds(5);

    final Outbox outbox = new Outbox();
    final Engine engine = new Engine("checkout", "checkout-1", this, outbox);
    final Uplink uplink = new Uplink(
            new Identity("checkout", "checkout-1", Map.of(), List.of()),
            engine,
            outbox,
            new ExceptionLookup(engine, this, task -> {}),
            this);

    private long now;

    UplinkFixture() {
        Policy policy = Policy.builder("all", "*")
                .breaker(BreakerPolicy.builder()
                        .windowCalls(1)
                        .openFor(Duration.ofHours(1))
                        .build())
                .build();
        engine.apply(List.of(new VersionedPolicy(policy, 1)), List.of());
    }

    void connect() {
        connect(Welcome.newBuilder().setConfirmsReports(true).build());
    }

    void connect(Welcome welcome) {
        uplink.hello(Optional.empty());
        uplink.welcomed(welcome);
    }

    /** Everything that the uplink would send now. */
    List<AgentMessage> sent() {
        return Stream.generate(uplink::next)
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
    }

    void call(String endpoint, Verdict verdict) {
        engine.guard(endpoint).acquire().complete(verdict);
    }

    void endInterval() {
        sleep(INTERVAL.toNanos());
        uplink.prepareReport();
    }

    @Override
    public long nanos() {
        return now;
    }

    @Override
    public double random() {
        return 0.5;
    }

    @Override
    public void sleep(long nanos) {
        now += nanos;
    }

    @Override
    public Timer schedule(long delayNanos, Runnable task) {
        return Timer.NONE;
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
