package dev.fusebox.benchmarks.fleet;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.DecisionScope;
import dev.fusebox.Policy;
import dev.fusebox.Verdict;
import dev.fusebox.internal.endpoint.EndpointObserver;
import dev.fusebox.internal.engine.Engine;
import dev.fusebox.internal.fleet.FleetClient;
import dev.fusebox.internal.lease.LeaseRequests;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.internal.time.DaemonThreads;
import dev.fusebox.internal.time.SystemEnvironment;
import dev.fusebox.protocol.LeaseMessages;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.Leases;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** A real engine for a simulated agent, with three circuits under {@code scope: fleet} of which one call in a hundred fails. */
final class PooledCalls {
    /** An instance reports each single failure only at up to four calls a second, so that rate causes the most messages. */
    private static final double[] CALLS_A_SECOND = {20, 3, 0.5};

    private static final SystemEnvironment ENVIRONMENT = new SystemEnvironment(new DaemonThreads());
    private static final VersionedPolicy POLICY = new VersionedPolicy(
            Policy.builder("pooled", "*")
                    .breaker(BreakerPolicy.builder().scope(DecisionScope.FLEET).build())
                    .build(),
            1);

    private final Engine engine;
    private final double[] owed =
            ThreadLocalRandom.current().doubles(CALLS_A_SECOND.length).toArray();

    PooledCalls(String service, String instance) {
        engine = new Engine(service, instance, ENVIRONMENT, EndpointObserver.NONE);
        engine.fleet().link(Map.of(), () -> {});
        engine.apply(List.of(POLICY), List.of());
    }

    /** Makes the calls of one {@link FleetClient#INTERVAL}, and gives what there is to say then. */
    Optional<AgentMessage> step() {
        for (int circuit = 0; circuit < owed.length; circuit++) {
            owed[circuit] += CALLS_A_SECOND[circuit] * (double) FleetClient.INTERVAL.toMillis() / 1000;
            for (; owed[circuit] >= 1; owed[circuit]--) {
                boolean fails = ThreadLocalRandom.current().nextInt(100) == 0;
                engine.guard(Messages.endpoint(circuit + 1))
                        .acquire()
                        .complete(fails ? Verdict.FAILURE : Verdict.SUCCESS);
            }
        }
        LeaseRequests requests = engine.fleet().next();
        return Optional.ofNullable(requests)
                .map(said -> AgentMessage.newBuilder()
                        .setLeaseRequests(LeaseMessages.toMessage(said))
                        .build());
    }

    void reportAgain() {
        engine.fleet().reportAgain();
    }

    void receive(Leases leases) {
        engine.fleet().receive(LeaseMessages.fromMessage(leases));
    }
}
