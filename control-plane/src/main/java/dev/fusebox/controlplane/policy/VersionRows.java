package dev.fusebox.controlplane.policy;

import io.quarkus.hibernate.orm.panache.PanacheQuery;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Singleton
class VersionRows implements PanacheRepositoryBase<VersionRow, VersionRow.Key> {
    private static final String CURRENT =
            "select v from VersionRow v join PolicyRow p on p.name = v.name and p.version = v.version";

    /** The newest version, which may be a deletion. */
    Optional<PolicyVersion> latest(String name) {
        return before(name, Long.MAX_VALUE, 1).stream().findFirst();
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
        return versions(find(CURRENT));
    }

    /** By name. A null filter passes everything. */
    List<PolicyVersion> currentAfter(String name, @Nullable String service, @Nullable String endpoint, int limit) {
        String query = CURRENT
                + " where p.name > ?1 and (?2 = '' or p.service = ?2) and (?3 = '' or p.endpoint = ?3) order by p.name";
        return versions(find(query, name, service == null ? "" : service, endpoint == null ? "" : endpoint)
                .range(0, limit - 1));
    }

    /** Oldest first, deletions included. */
    List<PolicyVersion> savedAfter(long revision) {
        return versions(find("revision > ?1 order by revision", revision));
    }

    private static List<PolicyVersion> versions(PanacheQuery<VersionRow> query) {
        return query.list().stream().map(VersionRow::toVersion).toList();
    }
}
