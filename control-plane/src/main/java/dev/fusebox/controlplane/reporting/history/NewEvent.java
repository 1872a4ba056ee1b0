package dev.fusebox.controlplane.reporting.history;

import dev.fusebox.internal.policy.Scope;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An entry of the timeline as it is written. The start id and number, where given, make writing it twice harmless. */
public record NewEvent(
        EventType type,
        Instant time,
        @Nullable String endpoint,
        @Nullable String service,
        @Nullable String instance,
        Details details,
        @Nullable UUID startId,
        @Nullable Long number) {

    public NewEvent(EventType type, Instant time, Scope scope, Details details) {
        this(type, time, scope.endpoint(), scope.service(), scope.instance(), details, null, null);
    }

    public NewEvent with(Details other) {
        return new NewEvent(type, time, endpoint, service, instance, other, startId, number);
    }

    public static NewEvent housekeeping(EventType type, Instant time, @Nullable String service, Details details) {
        return new NewEvent(type, time, null, service, null, details, null, null);
    }
}
