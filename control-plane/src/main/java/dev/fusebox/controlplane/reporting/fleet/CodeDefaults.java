package dev.fusebox.controlplane.reporting.fleet;

import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.policy.KnownParts;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.protocol.PolicyMessages;
import dev.fusebox.protocol.v1.Hello;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The policies in each service's code, as its newest instance gave them. They are only shown, never sent. */
@Startup
@Singleton
public class CodeDefaults {
    private static final int MOST_BYTES = 256 << 10;

    private record Given(Instant startedAt, List<dev.fusebox.protocol.v1.Policy> policies) {}

    record Stored(String service, List<Map<String, Object>> policies) {}

    private final Map<String, Given> unwritten = new ConcurrentHashMap<>();
    private final Sql sql;

    CodeDefaults(Sql sql, JobScheduler jobs) {
        this.sql = sql;
        jobs.addPostponable("record services' defaults", Duration.ofSeconds(1), this::write);
    }

    /** By service. */
    public Map<String, List<VersionedPolicy>> ofAll(Collection<String> services) {
        String query =
                "select service, policies from code_defaults where service in (select jsonb_array_elements_text(?::jsonb))";
        return sql.query(Stored.class, query, services).stream()
                .collect(Collectors.toMap(
                        Stored::service,
                        stored -> stored.policies().stream()
                                .map(fields -> new VersionedPolicy(
                                        KnownParts.of(fields).policy(), VersionedPolicy.FROM_CODE))
                                .toList()));
    }

    void note(AgentIdentity agent, Hello hello) {
        if (hello.getSerializedSize() <= MOST_BYTES) {
            unwritten.merge(
                    agent.service(),
                    new Given(agent.startedAt(), hello.getDefaultsList()),
                    (old, given) -> given.startedAt().isAfter(old.startedAt()) ? given : old);
        }
    }

    private void write() {
        Map.copyOf(unwritten).forEach((service, given) -> {
            sql.update(
                    """
                    insert into code_defaults (service, started_at, policies) values (?, ?, ?::jsonb)
                    on conflict (service) do update set started_at = excluded.started_at, policies = excluded.policies
                    where excluded.started_at > code_defaults.started_at
                    """,
                    service,
                    given.startedAt(),
                    given.policies().stream().flatMap(CodeDefaults::understood).toList());
            unwritten.remove(service, given);
        });
    }

    /** A newer agent may know fields that this server does not. */
    private static Stream<Map<String, Object>> understood(dev.fusebox.protocol.v1.Policy message) {
        try {
            return Stream.of(
                    KnownParts.of(PolicyMessages.fieldsOf(message)).policy().toMap());
        } catch (IllegalArgumentException e) {
            return Stream.empty();
        }
    }
}
