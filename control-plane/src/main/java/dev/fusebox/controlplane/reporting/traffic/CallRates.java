package dev.fusebox.controlplane.reporting.traffic;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.platform.store.Sql;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Every circuit's calls a second. The reports of the last 30 s number now five and now seven, so their sum would waver.
 * This takes from each the share that falls in the last 30 s for which all are in, or all that a young circuit has.
 */
@Startup
@Singleton
public class CallRates {
    /** The window, and before it the longest wait for a report and for its writing, twice. */
    private static final Duration READ = Duration.ofSeconds(110);

    record Rate(CircuitName circuit, double perSecond) {}

    private final Sql sql;
    private final Clock clock;

    /** It reads many rows, so whoever asks gets the last answer while the next is worked out. */
    private final LoadingCache<Boolean, Map<CircuitName, Double>> all = Caffeine.newBuilder()
            .refreshAfterWrite(Duration.ofSeconds(4))
            .expireAfterWrite(Duration.ofSeconds(20))
            .build(only -> read());

    private final CircuitFigures<Double> rates = new CircuitFigures<>(() -> all.get(true));

    CallRates(Sql sql, Clock clock, JobScheduler jobs) {
        this.sql = sql;
        this.clock = clock;
        jobs.addPostponable("work out call rates", Duration.ofSeconds(10), () -> rates.renewIfLarge(this::read));
    }

    /** A circuit whose first report has only just come may be missing. */
    public Map<CircuitName, Double> all() {
        return rates.get();
    }

    private Map<CircuitName, Double> read() {
        return sql.query(Rate.class, """
                with recent as (
                         select service, endpoint, calls, date_part('epoch', since) as since, date_part('epoch', until) as until
                         from traffic where time > ?),
                     extent as (
                         select service, endpoint, min(since) as first,
                                case when max(since) - min(since) >= 4 then max(since) else max(until) end as last
                         from recent group by service, endpoint)
                select json_build_object('service', service, 'endpoint', endpoint) as circuit,
                       sum(calls * greatest(0, least(until, last) - greatest(since, last - 30)) / greatest(until - since, 0.001))
                           / greatest(least(30, last - first), 1) as "perSecond"
                from recent join extent using (service, endpoint)
                group by service, endpoint, first, last
                """, clock.instant().minus(READ)).stream()
                .collect(Collectors.toMap(Rate::circuit, Rate::perSecond));
    }
}
