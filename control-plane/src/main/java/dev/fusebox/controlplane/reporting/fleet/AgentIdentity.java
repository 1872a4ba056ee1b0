package dev.fusebox.controlplane.reporting.fleet;

import dev.fusebox.internal.format.Texts;
import dev.fusebox.protocol.Wire;
import dev.fusebox.protocol.v1.Hello;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Who is at the other end of one stream. */
public record AgentIdentity(
        UUID startId,
        String service,
        String instance,
        String agentVersion,
        Map<String, String> labels,
        List<String> capabilities,
        Instant startedAt,
        long uptimeMillis,
        Instant connectedAt,
        @Nullable String tokenHash) {

    /** The service goes into the start id, so that an agent cannot write over another service's by naming its start. */
    static AgentIdentity of(Hello hello, @Nullable String tokenHash, Instant now) {
        if (hello.getLabelsCount() > Wire.MAX_LABELS) {
            throw new IllegalArgumentException("An agent may have at most " + Wire.MAX_LABELS + " labels");
        }
        Map<String, String> labels = new TreeMap<>();
        hello.getLabelsMap()
                .forEach((key, value) -> labels.put(Texts.checkName("label", key), ReportConverter.text(value)));
        String service = Texts.checkName("service", hello.getService());
        return new AgentIdentity(
                UUID.nameUUIDFromBytes(
                        (UUID.fromString(hello.getStartId()) + service).getBytes(StandardCharsets.UTF_8)),
                service,
                Texts.checkName("instance", hello.getInstance()),
                ReportConverter.text(hello.getAgentVersion()),
                labels,
                capabilitiesOf(hello),
                ReportConverter.ago(hello.getUptimeMs(), now),
                hello.getUptimeMs(),
                now,
                tokenHash);
    }

    /** Thousands of agents declare the same few, so each is kept once. */
    public static List<String> capabilitiesOf(Hello hello) {
        if (hello.getCapabilitiesCount() > Wire.MAX_CAPABILITIES) {
            throw new IllegalArgumentException(
                    "An agent may declare at most " + Wire.MAX_CAPABILITIES + " capabilities");
        }
        return hello.getCapabilitiesList().stream()
                .map(name -> ReportConverter.text(name).intern())
                .toList();
    }

    boolean isNewerThan(AgentIdentity other) {
        return uptimeMillis != other.uptimeMillis
                ? uptimeMillis > other.uptimeMillis
                : !connectedAt.isBefore(other.connectedAt);
    }
}
