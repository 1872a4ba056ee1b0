package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.controlplane.platform.api.Filters;
import dev.fusebox.controlplane.platform.api.Search;
import dev.fusebox.internal.policy.Ports;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The query parameters that choose circuits, and put them in order. */
public class CircuitFilter {
    /** By service or dependency, the groups come worst first, and so do the circuits in each. */
    public enum CircuitOrder {
        WORST,
        SERVICE,
        DEPENDENCY,
        BUSIEST
    }

    @RestQuery
    @Nullable
    String service;

    @RestQuery
    @Nullable
    String endpoint;

    @RestQuery
    @Nullable
    String dependency;

    @RestQuery
    @Parameter(schema = @Schema(implementation = Circuit.Condition.class))
    @Nullable
    String state;

    @RestQuery
    @Parameter(
            description = "Only those whose calls are failing, or only the others.",
            schema = @Schema(type = SchemaType.BOOLEAN))
    @Nullable
    String failing;

    @RestQuery
    @Parameter(description = Search.HELP)
    @Nullable
    String search;

    @RestQuery
    @Parameter(
            description = "Only those that made calls lately under no policy.",
            schema = @Schema(type = SchemaType.BOOLEAN))
    @Nullable
    String withoutPolicy;

    @RestQuery
    @Parameter(schema = @Schema(implementation = CircuitOrder.class))
    @Nullable
    String order;

    /** They are given worst first. */
    List<CircuitSummary> apply(List<CircuitSummary> all) {
        String onlyService = Filters.name("service", service);
        String onlyEndpoint = Filters.name("endpoint", endpoint);
        String onlyDependency = Filters.name("dependency", dependency);
        Circuit.Condition onlyState = Filters.choice("state", state, Circuit.Condition.class);
        boolean onlyUnprotected = Filters.flag("withoutPolicy", withoutPolicy);
        Boolean onlyFailing = (failing == null || failing.isEmpty()) ? null : Filters.flag("failing", failing);
        Search words = Search.of(search);
        Stream<CircuitSummary> found = all.stream()
                .filter(circuit -> Filters.passes(onlyService, circuit.service())
                        && Filters.passes(onlyEndpoint, circuit.endpoint())
                        && (Filters.passes(onlyDependency, circuit.dependency())
                                || Filters.passes(onlyDependency, Ports.hostOf(circuit.dependency())))
                        && Filters.passes(onlyState, circuit.state())
                        && Filters.passes(onlyFailing, circuit.failing())
                        && (!onlyUnprotected || circuit.withoutPolicy())
                        && words.finds(circuit.service(), circuit.endpoint()));
        return switch (Objects.requireNonNullElse(
                Filters.choice("order", order, CircuitOrder.class), CircuitOrder.WORST)) {
            case WORST -> found.toList();
            case SERVICE -> flatten(group(found, CircuitSummary::service));
            case DEPENDENCY -> flatten(group(found, CircuitSummary::dependency));
            case BUSIEST ->
                found.sorted(Comparator.comparingDouble(
                                circuit -> -circuit.rates().calls()))
                        .toList();
        };
    }

    /** The groups are in the order of their first circuits. */
    static <K> Map<K, List<CircuitSummary>> group(Stream<CircuitSummary> circuits, Function<CircuitSummary, K> key) {
        return circuits.collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }

    private static List<CircuitSummary> flatten(Map<String, List<CircuitSummary>> groups) {
        return groups.values().stream().flatMap(List::stream).toList();
    }
}
