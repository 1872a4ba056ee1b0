package dev.fusebox.controlplane.delivery.lease;

import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.decider.Instance;
import dev.fusebox.internal.decider.LimitStatus;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** How the fleet's rate limits stand, which the decider writes each second so that any replica can show it. */
@Singleton
class FleetLimits {
    /** A limit's key. An empty endpoint is a shared limit, and an empty service that of a saved policy. */
    record Key(String policy, String endpoint, String service) {}

    record Row(Key key, FleetLimit summary, List<FleetLimit.LimitShare> shares) {}

    record Summary(FleetLimit summary) {}

    record Shares(List<FleetLimit.LimitShare> shares) {}

    record Decider(List<Instance> leftOut) {}

    private static final String CURRENT = "lease_status join lease_decider using (term) where until > now()";

    private final Sql sql;
    private Map<Key, Row> written = Map.of();
    private long writtenTerm;

    FleetLimits(Sql sql) {
        this.sql = sql;
    }

    /** Writes only what has changed. One thread only. */
    void write(long term, List<LimitStatus> statuses) {
        if (term != writtenTerm) {
            sql.update("delete from lease_status where term <> ?", term);
            written = Map.of();
            writtenTerm = term;
        }
        Map<Key, Row> rows = new HashMap<>();
        statuses.stream().map(FleetLimits::toRow).forEach(row -> rows.put(row.key(), row));
        List<Row> changed = rows.values().stream()
                .filter(row -> !row.equals(written.get(row.key())))
                .toList();
        List<Key> gone =
                written.keySet().stream().filter(key -> !rows.containsKey(key)).toList();
        if (!changed.isEmpty()) {
            sql.update("""
                    insert into lease_status select ?, key ->> 'policy', key ->> 'endpoint', key ->> 'service', summary, shares
                    from jsonb_to_recordset(?::jsonb) as given (key jsonb, summary jsonb, shares jsonb)
                    on conflict (term, policy, endpoint, service) do update set summary = excluded.summary, shares = excluded.shares
                    """, term, changed);
        }
        if (!gone.isEmpty()) {
            sql.update("""
                    delete from lease_status where (policy, endpoint, service) in
                        (select * from jsonb_to_recordset(?::jsonb) as given (policy text, endpoint text, service text))
                    """, gone);
        }
        written = rows;
    }

    List<FleetLimit> all() {
        return sql
                .query(Summary.class, "select summary from " + CURRENT + " order by policy, endpoint, service")
                .stream()
                .map(Summary::summary)
                .toList();
    }

    List<FleetLimit.LimitShare> sharesOf(Key key) {
        String query = "select shares from " + CURRENT + " and (policy, endpoint, service) = (?, ?, ?)";
        return sql.query(Shares.class, query, key.policy(), key.endpoint(), key.service()).stream()
                .flatMap(found -> found.shares().stream())
                .toList();
    }

    /** Empty if no replica decides. */
    Optional<Decider> decider() {
        return sql
                .query(Decider.class, "select left_out as \"leftOut\" from lease_decider where until > now()")
                .stream()
                .findFirst();
    }

    private static Row toRow(LimitStatus status) {
        List<FleetLimit.LimitShare> shares = status.instances().stream()
                .map(one -> new FleetLimit.LimitShare(
                        one.instance().service(),
                        one.instance().name(),
                        one.share(),
                        one.fallback(),
                        one.wanted(),
                        one.used(),
                        one.silent()))
                .sorted(Comparator.comparing(FleetLimit.LimitShare::service)
                        .thenComparing(FleetLimit.LimitShare::instance))
                .toList();
        List<FleetLimit.LimitShare> heard =
                shares.stream().filter(share -> !share.silent()).toList();
        String endpoint = status.name().endpoint();
        FleetLimit summary = new FleetLimit(
                status.name().policy(),
                endpoint.isEmpty() ? null : endpoint,
                status.service(),
                status.calls(),
                status.per(),
                heard.stream().mapToLong(FleetLimit.LimitShare::used).sum(),
                heard.stream().mapToLong(FleetLimit.LimitShare::wanted).sum(),
                shares.size() + status.missing(),
                shares.size() - heard.size() + status.missing(),
                shares.stream().map(FleetLimit.LimitShare::service).distinct().toList());
        return new Row(
                new Key(status.name().policy(), endpoint, Objects.requireNonNullElse(status.service(), "")),
                summary,
                shares);
    }
}
