package dev.fusebox.controlplane.editing.override;

import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.format.Shape;
import dev.fusebox.internal.format.Values;
import dev.fusebox.internal.policy.OverrideFields;
import dev.fusebox.internal.policy.Scope;
import jakarta.inject.Singleton;
import java.util.Map;

/**
 * Reads the request for an override or a reset. Code may give a guard a name that looks like a slip, such as one with a
 * {@code *} inside. An operator must be able to stop that circuit too, so a name that an instance reports is never refused.
 */
@Singleton
class OverrideRequestReader {
    record Reporter(String instance) {}

    private final Sql sql;

    OverrideRequestReader(Sql sql) {
        this.sql = sql;
    }

    Values read(Shape shape, Map<String, Object> request) {
        try {
            return shape.read(request);
        } catch (InvalidFieldException refusal) {
            Values order = shape.asSaved().read(request);
            if (isReported(OverrideFields.scope(order))) {
                return order;
            }
            throw refusal;
        }
    }

    private boolean isReported(Scope scope) {
        return !sql.query(Reporter.class, """
                select instance from agent join endpoint_set on digest = agent.endpoint_set
                where endpoints @> jsonb_build_array(jsonb_build_object('endpoint', ?::text))
                  and service = coalesce(?::text, service) and instance = coalesce(?::text, instance)
                limit 1
                """, scope.endpoint(), scope.service(), scope.instance())
                .isEmpty();
    }
}
