package dev.fusebox.controlplane.editing.policy;

import dev.fusebox.controlplane.platform.api.Filters;
import dev.fusebox.controlplane.platform.api.Page;
import dev.fusebox.controlplane.platform.api.Paging;
import dev.fusebox.controlplane.platform.api.Permission;
import dev.fusebox.controlplane.platform.api.Search;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.format.Texts;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Lists the policies that are gone. It is not under {@code /policies}, where any word may be a policy's name. */
@Path("deleted-policies")
@Tag(name = "Policies")
public class DeletedPolicyResource {
    private static final String NAMES =
            "concat_ws(' ', gone.name, last.definition ->> 'endpoint', last.definition ->> 'service')";

    private record Position(long revision, String name) {
        static final Position START = new Position(Long.MAX_VALUE, "");

        static Position read(String cursor) {
            String[] parts = cursor.split(" ", 2);
            return new Position(Long.parseLong(parts[0]), Texts.checkName("name", parts[1]));
        }
    }

    private final Sql sql;

    DeletedPolicyResource(Sql sql) {
        this.sql = sql;
    }

    @GET
    @RolesAllowed(Permission.READ)
    @Operation(summary = "The policies that were deleted and have not come back, the latest deletion first")
    public Page<DeletedPolicy> listDeleted(
            @RestQuery @Nullable String service,
            @RestQuery @Parameter(description = Search.HELP) @Nullable String search,
            @BeanParam Paging paging) {
        Position after = paging.after(Position::read).orElse(Position.START);
        String only = Filters.name("service", service);
        Search words = Search.of(search);
        List<@Nullable Object> values =
                new ArrayList<>(Arrays.asList(after.revision(), after.revision(), after.name(), only, only));
        values.addAll(words.values());
        values.add(paging.rowsToFetch());
        List<DeletedPolicy> found =
                sql.query(DeletedPolicy.class, """
                select gone.name, gone.created_at as "deletedAt", gone.author as "deletedBy", gone.revision,
                       last.version as "lastVersion", last.definition as policy
                from policy_version gone,
                     lateral (select version, definition from policy_version
                              where name = gone.name and version < gone.version order by version desc limit 1) last
                where gone.definition is null
                  and not exists (select from policy_version later where later.name = gone.name and later.version > gone.version)
                  and gone.revision <= ? and (gone.revision < ? or gone.name > ?)
                  and (?::text is null or last.definition ->> 'service' = ?)
                  and %s
                order by gone.revision desc, gone.name limit ?
                """.formatted(words.condition(NAMES)), values.toArray());
        return paging.of(found, last -> last.revision() + " " + last.name());
    }
}
