package dev.fusebox.controlplane.access.token;

import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.format.Choices;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.UUID;

@Singleton
class TokenRows {
    private static final String TOKEN = """
            jsonb_build_object('id', id, 'name', name, 'role', role, 'services', services, 'dependencies', dependencies,
                'createdBy', created_by, 'createdAt', created_at, 'expiresAt', expires_at, 'lastUsedAt', last_used_at,
                'unconfirmed', confirmed_at is null or %s)
            """.formatted(RestoredTokens.RESTORE_IS_NEW);

    record Row(String hash, boolean revoked, Token token) {}

    private final Sql sql;

    TokenRows(Sql sql) {
        this.sql = sql;
    }

    /** Of those revoked, only the ones with these hashes, and those that somebody may still hold. A role from a newer release allows nothing here. */
    List<Row> load(Collection<String> hashes) {
        return sql.query(Row.class, """
                select hash, revoked_at is not null as revoked, %s as token
                from token
                where (revoked_at is null or greatest(revoked_at, last_refused_at) > now() - interval '7 days'
                       or hash in (select jsonb_array_elements_text(?::jsonb)))
                  and ?::jsonb @> to_jsonb(role)
                """.formatted(TOKEN), hashes, Choices.words(Role.class));
    }

    /** By name, each with what the fleet says of it. */
    List<Token> unrevoked() {
        return sql.query(Row.class, """
                with connected as (
                    select agent.token_hash as hash, agent.service, count(*) as instances
                    from agent join agent_presence using (start_id) where reachable group by 1, 2),
                uses as (
                    select hash, jsonb_agg(jsonb_build_object('service', service, 'instances', instances) order by service) as used_by
                    from connected group by hash),
                known as materialized (
                    select service from agent union select service from code_defaults
                    union select service from policy where service is not null)
                select hash, false as revoked, %s || jsonb_build_object('usedBy', used_by, 'unknownServices', (
                           select jsonb_agg(named) from jsonb_array_elements_text(services) as named
                           where named not in (select service from known))) as token
                from token left join uses using (hash)
                where revoked_at is null and ?::jsonb @> to_jsonb(role)
                order by name, created_at
                """.formatted(TOKEN), Choices.words(Role.class)).stream()
                .map(Row::token)
                .toList();
    }

    /** Does nothing if the hash is known, even as that of a revoked token. */
    void add(String hash, Token token) {
        sql.update(
                """
                insert into token (id, hash, name, role, services, dependencies, created_by, created_at, expires_at, confirmed_at)
                values (?, ?, ?, ?, ?::jsonb, ?::jsonb, ?, ?, ?, ?) on conflict (hash) do nothing
                """,
                token.id(),
                hash,
                token.name(),
                Choices.word(token.role()),
                token.services(),
                token.dependencies(),
                token.createdBy(),
                token.createdAt(),
                token.expiresAt(),
                token.createdAt());
    }

    void rename(UUID id, String name) {
        sql.update("update token set name = ? where id = ?", name, id);
    }

    /** Moves the tokens, change requests and candidates that a token has made to its new name, by which approval knows them. */
    void renameAsAuthor(Token token, String name) {
        for (String statement : List.of(
                "update token set created_by = ? where created_by = ? and created_at >= ?",
                "update candidate set author = ? where author = ? and started_at >= ?",
                "update change_request set author = ? where author = ? and created_at >= ?",
                """
                update change_request set operation = jsonb_set(operation, '{candidate,author}', to_jsonb(?::text))
                where operation #>> '{candidate,author}' = ? and created_at >= ?
                """)) {
            sql.update(statement, name, token.name(), token.createdAt());
        }
    }

    void confirm(UUID id, Instant now) {
        sql.update("update token set confirmed_at = ? where id = ?", now, id);
    }

    void suspend(UUID id) {
        sql.update("update token set confirmed_at = null where id = ?", id);
    }

    void revoke(UUID id, Instant now) {
        sql.update("update token set revoked_at = ? where id = ?", now, id);
    }

    void used(Collection<String> hashes, Instant now) {
        stamp("last_used_at", hashes, now);
    }

    void refused(Collection<String> hashes, Instant now) {
        stamp("last_refused_at", hashes, now);
    }

    private void stamp(String column, Collection<String> hashes, Instant now) {
        sql.update("""
                update token set %s = ? where id in (
                    select id from token where hash in (select jsonb_array_elements_text(?::jsonb)) for update skip locked)
                """.formatted(column), now, hashes);
    }
}
