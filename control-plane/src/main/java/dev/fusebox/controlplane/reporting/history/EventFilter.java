package dev.fusebox.controlplane.reporting.history;

import dev.fusebox.controlplane.platform.api.Filters;
import dev.fusebox.controlplane.platform.api.Search;
import dev.fusebox.internal.format.Choices;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The query parameters that choose events, for the list and for its export alike. */
public class EventFilter {
    /** An edit is a change to a policy, a shadow or a canary. A trip is a transition from closed to open. */
    public enum EventKind {
        CHANGES,
        EDITS,
        TRANSITIONS,
        TRIPS
    }

    /** A condition in SQL, and the values for its question marks. */
    record Clause(String sql, List<Object> values) {}

    @RestQuery
    @Parameter(schema = @Schema(implementation = EventType.class))
    @Nullable
    String type;

    @RestQuery
    @Parameter(schema = @Schema(implementation = EventKind.class))
    @Nullable
    String kind;

    @RestQuery
    @Nullable
    String service;

    @RestQuery
    @Nullable
    String endpoint;

    @RestQuery
    @Nullable
    String instance;

    @RestQuery
    @Parameter(description = "Only the edits of this policy, and of its shadows and canaries.")
    @Nullable
    String policy;

    @RestQuery
    @Parameter(
            description = "Also changes whose prefix, or lack of a service, covers the endpoint and the service.",
            schema = @Schema(type = SchemaType.BOOLEAN))
    @Nullable
    String covering;

    @RestQuery
    @Parameter(description = Search.HELP)
    @Nullable
    String search;

    @RestQuery
    @Parameter(description = "At or after this time, such as 2026-01-31T09:00:00Z.")
    @Nullable
    String since;

    @RestQuery
    @Parameter(description = "At or before this time.")
    @Nullable
    String until;

    @RestQuery
    @Parameter(
            description = "Only those with a higher id, which were stored later, whenever they happened.",
            schema = @Schema(type = SchemaType.INTEGER))
    @Nullable
    String afterId;

    List<Clause> clauses() {
        List<Clause> clauses = new ArrayList<>();
        BiConsumer<String, @Nullable Object> ifGiven = (sql, value) -> {
            if (value != null) {
                clauses.add(new Clause(sql, List.of(value)));
            }
        };
        boolean wide = Filters.flag("covering", covering);
        EventType onlyType = Filters.choice("type", type, EventType.class);
        ifGiven.accept("type = ?", onlyType == null ? null : Choices.word(onlyType));
        ifGiven.accept(wide ? Timeline.reaches("?") : "service = ?", Filters.name("service", service));
        ifGiven.accept(wide ? Timeline.covers("?") : "endpoint = ?", Filters.name("endpoint", endpoint));
        ifGiven.accept("instance = ?", Filters.name("instance", instance));
        ifGiven.accept("time >= ?", Filters.time("since", since));
        ifGiven.accept("time <= ?", Filters.time("until", until));
        ifGiven.accept("id > ?", Filters.number("afterId", afterId));
        ifGiven.accept("type <> 'transition' and details ->> 'policy' = ?", Filters.name("policy", policy));
        Search words = Search.of(search);
        clauses.add(new Clause(words.condition(EventWords.SQL), words.values()));
        Optional.ofNullable(Filters.choice("kind", kind, EventKind.class))
                .ifPresent(only -> clauses.add(new Clause(condition(only), List.of())));
        return clauses;
    }

    private static String condition(EventKind kind) {
        return switch (kind) {
            case CHANGES -> "type <> 'transition'";
            case EDITS -> "type <> 'transition' and type ~ '^(policy|shadow|canary)-'";
            case TRANSITIONS -> "type = 'transition'";
            case TRIPS -> Timeline.IS_TRIP;
        };
    }
}
