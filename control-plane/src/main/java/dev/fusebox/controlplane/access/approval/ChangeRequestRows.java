package dev.fusebox.controlplane.access.approval;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.access.approval.ChangeRequest.ChangeStatus;
import dev.fusebox.controlplane.editing.policy.PolicyOperation;
import dev.fusebox.controlplane.editing.policy.ProposedChange;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.policy.KnownParts;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Singleton
class ChangeRequestRows {
    /** The status is worked out when it is read, so that no write of policies has to keep it up. */
    private static final String REQUESTS =
            """
            select number, operation ->> 'kind' as kind, summary, author, created_at as "createdAt", digest,
                   decided_by as "decidedBy", decided_at as "decidedAt", reason, revision,
                   case when decision is not null then decision
                        when created_at < now() - interval '7 days' then 'expired'
                        when exists (select from change_request_policy asked where request = number
                                     and based_on <> coalesce((select max(version) from policy_version where name = asked.name), 0))
                          or (operation -> 'candidate' is not null and not exists (
                                select from candidate where name = operation #>> '{candidate,name}'
                                and candidate.revision = (operation #>> '{candidate,revision}')::bigint)) then 'outdated'
                        else 'pending' end as status
            from change_request where operation ->> 'kind' in ('%s')
            """.formatted(String.join("', '", Choices.words(PolicyOperation.Kind.class)));

    record Added(long number) {}

    record Operation(PolicyOperation operation) {}

    record Stored(
            String name,
            long basedOn,
            @Nullable Map<String, Object> before,
            @Nullable Map<String, Object> after) {}

    private final Sql sql;

    ChangeRequestRows(Sql sql) {
        this.sql = sql;
    }

    /** Newest first. With no status, those of any. */
    List<ChangeRequest> before(long number, @Nullable ChangeStatus status, int limit) {
        return where(
                "number < ? and coalesce(status = ?, true) order by number desc limit ?",
                number,
                status == null ? null : Choices.word(status),
                limit);
    }

    Optional<ChangeRequest> find(long number) {
        return where("number = ?", number).stream().findFirst();
    }

    Optional<ChangeRequest> findPending(String digest) {
        return where("digest = ? and status = 'pending'", digest).stream().findFirst();
    }

    PolicyOperation operationOf(long number) {
        return sql.query(Operation.class, "select operation from change_request where number = ?", number)
                .get(0)
                .operation();
    }

    /** By name. A draft with a part from a newer release is refused, since nobody could review it here. */
    List<ProposedChange> changesOf(long number) {
        return sql.query(Stored.class, """
                select asked.name, based_on as "basedOn", saved.definition as before, asked.definition as after
                from change_request_policy asked left join policy_version saved on (saved.name, version) = (asked.name, based_on)
                where request = ? order by asked.name
                """, number).stream()
                .map(row -> new ProposedChange(
                        row.name(),
                        row.basedOn(),
                        row.before() == null
                                ? null
                                : KnownParts.of(row.before()).policy(),
                        row.after() == null ? null : Policy.fromSavedMap(row.after())))
                .toList();
    }

    long add(PolicyOperation operation, List<ProposedChange> changes, String author, String digest) {
        sql.update("delete from change_request where created_at < now() - interval '90 days'");
        long number = sql.query(
                        Added.class,
                        "insert into change_request (operation, summary, author, digest) values (?::jsonb -> 0, ?, ?, ?) returning number",
                        List.of(operation),
                        ChangeSummary.of(operation, changes),
                        author,
                        digest)
                .get(0)
                .number();
        sql.update("""
                insert into change_request_policy (request, name, based_on, definition)
                select ?, * from jsonb_to_recordset(?::jsonb) as given (name text, "basedOn" bigint, after jsonb)
                """, number, changes);
        return number;
    }

    void decide(
            long number, ChangeStatus decision, @Nullable String by, @Nullable String reason, @Nullable Long revision) {
        sql.update(
                "update change_request set decision = ?, decided_by = ?, decided_at = now(), reason = ?, revision = ? where number = ?",
                Choices.word(decision),
                by,
                reason,
                revision,
                number);
    }

    private List<ChangeRequest> where(String condition, @Nullable Object... values) {
        return sql.query(ChangeRequest.class, "select * from (" + REQUESTS + ") request where " + condition, values);
    }
}
