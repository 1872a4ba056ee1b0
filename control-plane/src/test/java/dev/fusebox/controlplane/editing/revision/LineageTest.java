package dev.fusebox.controlplane.editing.revision;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.controlplane.editing.revision.RevisionIds.Issued;
import dev.fusebox.controlplane.platform.store.Sql;
import io.quarkus.test.TestTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

@QuarkusTest
class LineageTest {
    @Inject
    Revisions revisions;

    @Inject
    Lineages lineages;

    @Inject
    Sql sql;

    @Test
    @TestTransaction
    void aRevisionIsStillKnownAfterManyOthersAndASkippedNumberNeverIs() {
        Revision old = revisions.issue(List.of(), List.of(), null);
        Lineage before = lineages.read(null);
        List<Issued> later = sql.query(Issued.class, """
                insert into revision (number, id, created_at)
                select ? + 2 * step, gen_random_uuid(), now() from generate_series(1, 21000) step returning number, id
                """, old.number());

        for (Lineage lineage : List.of(lineages.read(before), lineages.read(null))) {
            assertThat(lineage.divergesFrom(old.number(), old.id().toString(), Long.MAX_VALUE))
                    .isFalse();
            assertThat(later)
                    .allMatch(one -> lineage.issued(one.number(), one.id().toString()));
            assertThat(lineage.issued(old.number(), UUID.randomUUID().toString()))
                    .isFalse();
            assertThat(lineage.issued(old.number() + 1, new UUID(0, 0).toString()))
                    .isFalse();
        }
        assertThat(later).noneMatch(one -> before.issued(one.number(), one.id().toString()));
    }
}
