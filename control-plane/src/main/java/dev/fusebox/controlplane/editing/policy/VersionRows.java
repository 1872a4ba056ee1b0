package dev.fusebox.controlplane.editing.policy;

import dev.fusebox.controlplane.platform.api.Search;
import dev.fusebox.controlplane.platform.store.Sql;
import io.quarkus.hibernate.orm.panache.PanacheQuery;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

@Singleton
class VersionRows implements PanacheRepositoryBase<VersionRow, VersionRow.Key> {

    /** Thousands of versions are read with SQL, since Hibernate would track them, and go through them at each later query. */
    private static final String COLUMNS = """
            v.name, v.version, v.revision, v.definition, v.restored_from as "restoredFrom", v.author,
            (extract(epoch from v.created_at) * 1000000)::bigint as micros
            """;

    record Stored(
            String name,
            long version,
            long revision,
            @Nullable Map<String, Object> definition,
            @Nullable Long restoredFrom,
            String author,
            long micros) {
        PolicyVersion toVersion() {

            Instant time = Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
            return PolicyVersion.stored(name, version, revision, definition, restoredFrom, author, time);
        }
    }

    private final Sql sql;

    VersionRows(Sql sql) {
        this.sql = sql;
    }

    /** The newest version, which may be a deletion. */
    Optional<PolicyVersion> latest(String name) {
        return before(name, Long.MAX_VALUE, 1).stream().findFirst();
    }

    /** The same for many, by name. A name that never had a policy is left out. */
    Map<String, PolicyVersion> latestOf(Collection<String> names) {
        String newest = """
                jsonb_array_elements_text(?::jsonb) as given (name),
                lateral (select * from policy_version where name = given.name order by version desc limit 1) v
                """;
        return selectFrom(newest, names).stream().collect(Collectors.toMap(PolicyVersion::name, version -> version));
    }

    Optional<PolicyVersion> numbered(String name, long version) {
        return findByIdOptional(new VersionRow.Key(name, version)).map(VersionRow::toVersion);
    }

    /** Newest first. */
    List<PolicyVersion> before(String name, long version, int limit) {
        return versions(find("name = ?1 and version < ?2 order by version desc", name, version)
                .range(0, limit - 1));
    }

    List<PolicyVersion> current() {
        return selectFrom("policy p join policy_version v on v.name = p.name and v.version = p.version");
    }

    /** By name. A null filter passes everything. */
    List<PolicyVersion> currentAfter(
            String name, @Nullable String service, @Nullable String endpoint, Search search, int limit) {
        List<@Nullable Object> values = new ArrayList<>(Arrays.asList(name, service, endpoint));
        values.addAll(search.values());
        values.add(limit);
        return selectFrom(
                """
                policy p join policy_version v on v.name = p.name and v.version = p.version
                where p.name > ? and (p.service is not distinct from coalesce(?::text, p.service))
                  and p.endpoint = coalesce(?::text, p.endpoint) and %s
                order by p.name limit ?
                """.formatted(search.condition("concat_ws(' ', p.name, p.endpoint, p.service)")), values.toArray());
    }

    /** Oldest first, deletions included. */
    List<PolicyVersion> savedAfter(long revision) {
        return selectFrom("policy_version v where v.revision > ? order by v.revision", revision);
    }

    private List<PolicyVersion> selectFrom(String source, @Nullable Object... parameters) {
        return sql.query(Stored.class, "select " + COLUMNS + " from " + source, parameters).parallelStream()
                .map(Stored::toVersion)
                .toList();
    }

    private static List<PolicyVersion> versions(PanacheQuery<VersionRow> query) {
        return query.list().stream().map(VersionRow::toVersion).toList();
    }
}
