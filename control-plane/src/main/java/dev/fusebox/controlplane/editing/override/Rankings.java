package dev.fusebox.controlplane.editing.override;

import dev.fusebox.controlplane.editing.override.RankedOverrides.Instance;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.policy.Capabilities;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;

/** Ranks overrides against each other, with what is known of the instances that they reach. */
@Singleton
public class Rankings {
    private final Sql sql;

    Rankings(Sql sql) {
        this.sql = sql;
    }

    /** It reads the instances only if an override names one, or if an older agent could rank two differently. */
    public RankedOverrides of(List<OverrideOrder> orders) {
        List<String> named = orders.stream()
                .map(OverrideOrder::instance)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        boolean somePartial = orders.stream().anyMatch(order -> order.share() < 100);
        return new RankedOverrides(
                orders,
                named.isEmpty() ? List.of() : named(named),
                somePartial && orders.size() > 1 ? withOlderAgent() : List.of());
    }

    private List<Instance> named(List<String> names) {
        return sql.query(Instance.class, """
                select distinct service, instance as name from agent_presence
                where not said_goodbye and instance in (select jsonb_array_elements_text(?::jsonb))
                """, names);
    }

    private List<Instance> withOlderAgent() {
        return sql.query(Instance.class, """
                select distinct agent.service, agent.instance as name from agent_presence join agent using (start_id)
                where not departed and not capabilities @> to_jsonb(?::text)
                """, Capabilities.FULL_OVER_PARTIAL);
    }
}
