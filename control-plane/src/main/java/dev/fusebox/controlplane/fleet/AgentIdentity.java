package dev.fusebox.controlplane.fleet;

import dev.fusebox.internal.format.Texts;
import dev.fusebox.protocol.Wire;
import dev.fusebox.protocol.v1.Hello;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** Who is at the other end of one stream. */
record AgentIdentity(
        UUID startId,
        UUID streamId,
        String service,
        String instance,
        String agentVersion,
        Map<String, String> labels,
        Instant startedAt) {

    static AgentIdentity of(Hello hello, Instant now) {
        if (hello.getLabelsCount() > Wire.MAX_LABELS) {
            throw new IllegalArgumentException("An agent may have at most " + Wire.MAX_LABELS + " labels");
        }
        Map<String, String> labels = new TreeMap<>();
        hello.getLabelsMap().forEach((key, value) -> labels.put(Texts.checkName("label", key), Reported.text(value)));
        return new AgentIdentity(
                UUID.fromString(hello.getStartId()),
                UUID.randomUUID(),
                Texts.checkName("service", hello.getService()),
                Texts.checkName("instance", hello.getInstance()),
                Reported.text(hello.getAgentVersion()),
                labels,
                Reported.ago(hello.getUptimeMs(), now));
    }
}
