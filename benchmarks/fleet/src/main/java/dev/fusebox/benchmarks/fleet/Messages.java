package dev.fusebox.benchmarks.fleet;

import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.Applied;
import dev.fusebox.protocol.v1.BreakerState;
import dev.fusebox.protocol.v1.EndpointState;
import dev.fusebox.protocol.v1.Forced;
import dev.fusebox.protocol.v1.PolicyVersion;
import dev.fusebox.protocol.v1.Report;
import dev.fusebox.protocol.v1.Snapshot;
import dev.fusebox.protocol.v1.States;
import dev.fusebox.protocol.v1.Traffic;
import java.util.stream.IntStream;

/** What a simulated agent says about its circuits. Circuit n calls dependency n, under a policy of its service's own. */
final class Messages {
    static final int SERVICES = Integer.getInteger("services", 100);
    static final int CIRCUITS = 20;

    private Messages() {}

    static String service(int number) {
        return "service-" + number;
    }

    static String endpoint(int circuit) {
        return "dependency-" + circuit + "/call";
    }

    static String policy(String service, int circuit) {
        return service + "-dependency-" + circuit;
    }

    /** The first so many circuits. Override n forces circuit n. */
    static AgentMessage states(String service, int circuits, Snapshot running) {
        States.Builder states = States.newBuilder();
        for (int circuit = 0; circuit < circuits; circuit++) {
            EndpointState.Builder state = EndpointState.newBuilder()
                    .setEndpoint(endpoint(circuit))
                    .setState(BreakerState.BREAKER_STATE_CLOSED)
                    .setPolicy(version(service, circuit));
            if (circuit < running.getOverridesCount()) {
                state.setForced(Forced.FORCED_OPEN)
                        .setOverrideId(running.getOverrides(circuit).getId());
            }
            states.addEndpoints(state);
        }
        return AgentMessage.newBuilder().setStates(states).build();
    }

    /** Twenty calls a second on each circuit, spread over eight latency buckets, and one failure. */
    static Report.Builder report(String service, long intervalMillis) {
        Report.Builder report = Report.newBuilder().setIntervalMs(intervalMillis);
        long perBucket = intervalMillis / 400;
        for (int circuit = 0; circuit < CIRCUITS; circuit++) {
            Traffic.Builder traffic = Traffic.newBuilder()
                    .setEndpoint(endpoint(circuit))
                    .setPolicy(version(service, circuit))
                    .setSuccesses(8 * perBucket)
                    .setFailures(1)
                    .setAttempts(8 * perBucket + 1)
                    .setPeakConcurrency(3)
                    .putFailureLatency(80, 1)
                    .putExceptions("java.net.SocketTimeoutException", 1);
            IntStream.range(50, 58).forEach(bucket -> traffic.putSuccessLatency(bucket, perBucket));
            report.addEndpoints(traffic);
        }
        return report;
    }

    static Applied applied(Snapshot snapshot) {
        return Applied.newBuilder()
                .setRevision(snapshot.getRevision())
                .setRevisionId(snapshot.getRevisionId())
                .setRevisionTimeMs(snapshot.getRevisionTimeMs())
                .setContentId(snapshot.getContentId())
                .setPoliciesId(snapshot.getPoliciesId())
                .build();
    }

    private static PolicyVersion version(String service, int circuit) {
        return PolicyVersion.newBuilder()
                .setName(policy(service, circuit))
                .setVersion(1)
                .build();
    }
}
