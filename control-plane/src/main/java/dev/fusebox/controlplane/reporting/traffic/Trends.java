package dev.fusebox.controlplane.reporting.traffic;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fusebox.controlplane.platform.store.Sql;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** The sparklines of the circuits on a page. Each is worked out at most once in five seconds, whoever asks. */
@Singleton
public class Trends {
    private static final Duration RANGE = Duration.ofMinutes(5);
    private static final Duration STEP = Duration.ofSeconds(10);

    /** Calls a second over the last five minutes, oldest first, in steps of ten seconds. */
    @Schema(description = "Calls a second over the last five minutes, oldest first, in steps of ten seconds.")
    public record Trend(
            List<Double> calls,
            List<Double> failures,
            List<Double> rejections,

            @Schema(description = "For each step, whether some instance's calls are missing from it.")
            List<Boolean> missing) {}

    /** An array, with its times in milliseconds, since a page has thousands. */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    @JsonPropertyOrder({"since", "until", "calls", "failures", "rejections"})
    record Row(long since, long until, double calls, double failures, double rejections) {}

    record Rows(CircuitName circuit, List<Row> rows) {}

    private final Cache<CircuitName, Trend> known = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofSeconds(5))
            .maximumSize(5000)
            .build();
    private final Gaps gaps;
    private final Sql sql;
    private final Clock clock;

    Trends(Gaps gaps, Sql sql, Clock clock) {
        this.gaps = gaps;
        this.sql = sql;
        this.clock = clock;
    }

    public Map<CircuitName, Trend> of(Collection<CircuitName> circuits) {
        return known.getAll(circuits, this::read);
    }

    private Map<CircuitName, Trend> read(Set<? extends CircuitName> circuits) {
        Instant now = clock.instant();
        Instant from = now.minus(RANGE).minusSeconds(70);
        List<Rows> found = sql.query(Rows.class, """
                select json_build_object('service', service, 'endpoint', endpoint) as circuit,
                       json_agg(array[(1000 * date_part('epoch', since))::bigint, (1000 * date_part('epoch', until))::bigint,
                                      calls, failures, rejections]) as rows
                from jsonb_to_recordset(?::jsonb) as given (service text, endpoint text) join traffic using (service, endpoint)
                where time > ? group by service, endpoint
                """, circuits, from);
        Map<CircuitName, List<Gaps.Span>> spans = gaps.ofEach(circuits, from, STEP);
        Map<CircuitName, Trend> trends = new HashMap<>();
        found.forEach(one -> {
            List<Row> own = one.rows();
            Instant end =
                    TrafficHistory.completeThrough(own.stream().map(Row::since).map(Instant::ofEpochMilli), now);
            TimeSteps steps = TimeSteps.covering(end.minus(RANGE), end, STEP);
            trends.put(
                    one.circuit(),
                    new Trend(
                            rates(own, Row::calls, steps, end),
                            rates(own, Row::failures, steps, end),
                            rates(own, Row::rejections, steps, end),
                            missing(spans.getOrDefault(one.circuit(), List.of()), steps, end)));
        });
        return trends;
    }

    private static List<Boolean> missing(List<Gaps.Span> spans, TimeSteps steps, Instant end) {
        List<Boolean> missing = new ArrayList<>(Collections.nCopies(steps.count(), false));
        spans.forEach(
                span -> steps.spread(span.since(), span.until(), end, (index, share) -> missing.set(index, true)));
        return missing;
    }

    private static List<Double> rates(List<Row> rows, ToDoubleFunction<Row> count, TimeSteps steps, Instant end) {
        double[] rates = new double[steps.count()];
        for (Row row : rows) {
            steps.spread(Instant.ofEpochMilli(row.since()), Instant.ofEpochMilli(row.until()), end, (index, share) -> {
                rates[index] += count.applyAsDouble(row) * share / steps.seconds(index, end);
            });
        }
        return Arrays.stream(rates).mapToObj(RecentTraffic::rounded).toList();
    }
}
