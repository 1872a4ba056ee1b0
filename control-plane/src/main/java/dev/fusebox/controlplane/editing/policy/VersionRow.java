package dev.fusebox.controlplane.editing.policy;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Map;
import org.hibernate.annotations.Immutable;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

@Entity
@Immutable
@Table(name = "policy_version")
@IdClass(VersionRow.Key.class)
class VersionRow {
    record Key(String name, long version) {}

    @Id
    String name;

    @Id
    long version;

    long revision;

    @JdbcTypeCode(SqlTypes.JSON)
    @Nullable
    Map<String, Object> definition;

    @Nullable
    Long restoredFrom;

    String author;
    Instant createdAt;

    @SuppressWarnings("NullAway.Init")
    VersionRow() {}

    PolicyVersion toVersion() {
        return PolicyVersion.stored(name, version, revision, definition, restoredFrom, author, createdAt);
    }
}
