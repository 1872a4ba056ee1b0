package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** One circuit, instance by instance. */
@Singleton
class Breakers {
    /** With no breaker it is closed, and has no policy. */
    public record InstanceBreaker(
            String instance,
            Circuit.Condition state,

            @Schema(description = "When its breaker left closed, also under an override.") @Nullable
            Instant since,

            @Nullable Instant nextTrialAt,
            @Nullable String policy,
            @Nullable Long policyVersion,
            Map<String, String> labels) {}

    private final Sql sql;

    Breakers(Sql sql) {
        this.sql = sql;
    }

    /** Worst first, then by name. */
    List<InstanceBreaker> of(CircuitName circuit) {
        List<InstanceBreaker> found = sql.query(InstanceBreaker.class, """
                with present as (select * from agent_presence where service = ? and not departed),
                     having_it as (
                         select digest, one.* from endpoint_set,
                             jsonb_to_recordset(endpoints) as one (endpoint text, forced text, policy text, "policyVersion" bigint)
                         where digest in (select endpoint_set from present) and endpoint = ?)
                select instance, labels, policy, "policyVersion", since, next_trial_at as "nextTrialAt",
                       case when not reachable then 'unknown' else coalesce('forced-' || having_it.forced, state, 'closed') end as state
                from present join having_it on digest = present.endpoint_set
                left join troubled_breaker using (start_id, endpoint)
                """, circuit.service(), circuit.endpoint());
        return found.stream()
                .sorted(Comparator.comparing(InstanceBreaker::state).thenComparing(InstanceBreaker::instance))
                .toList();
    }
}
