package dev.fusebox.controlplane.access;

import dev.fusebox.controlplane.store.Sql;
import dev.fusebox.internal.format.Choices;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.UUID;

@Singleton
class TokenRows {
    record Row(String hash, boolean revoked, Token token) {}

    private final Sql sql;

    TokenRows(Sql sql) {
        this.sql = sql;
    }

    /** By name. Of those revoked, only the kind that a server might have been started with. */
    List<Row> all() {
        return sql.query(Row.class, """
                select hash, revoked_at is not null as revoked,
                       jsonb_build_object('id', id, 'name', name, 'role', role, 'services', services, 'createdBy', created_by,
                           'createdAt', created_at, 'expiresAt', expires_at, 'lastUsedAt', last_used_at) as token
                from token where revoked_at is null or created_by is null
                order by name, created_at
                """);
    }

    List<Token> unrevoked() {
        return all().stream().filter(row -> !row.revoked()).map(Row::token).toList();
    }

    /** Does nothing if the hash is known, even as that of a revoked token. */
    void add(String hash, Token token) {
        sql.update(
                """
                insert into token (id, hash, name, role, services, created_by, created_at, expires_at)
                values (?, ?, ?, ?, ?::jsonb, ?, ?, ?) on conflict (hash) do nothing
                """,
                token.id(),
                hash,
                token.name(),
                Choices.word(token.role()),
                token.services(),
                token.createdBy(),
                token.createdAt(),
                token.expiresAt());
    }

    /** Forgets the other first tokens of this name. They are not revoked, so going back to one of them works. */
    void replaceFirst(String name, String hash) {
        sql.update(
                "delete from token where created_by is null and revoked_at is null and name = ? and hash <> ?",
                name,
                hash);
    }

    void revoke(UUID id, Instant now) {
        sql.update("update token set revoked_at = ? where id = ?", now, id);
    }

    void used(Collection<String> hashes, Instant now) {
        sql.update("""
                update token set last_used_at = ? where id in (
                    select id from token where hash in (select jsonb_array_elements_text(?::jsonb)) for update skip locked)
                """, now, hashes);
    }
}
