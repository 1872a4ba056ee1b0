package dev.fusebox.controlplane.editing.revision;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.TestTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.hibernate.Session;
import org.junit.jupiter.api.Test;

@QuarkusTest
class RevisionsTest {
    @Inject
    Revisions revisions;

    @Inject
    Session session;

    /** Hibernate compares lists in quadratic time, which held up the override after an apply of thousands for seconds. */
    @Test
    @TestTransaction
    void theLatestRevisionIsNotCheckedForChangesWhenTheNextIsSaved() {
        RevisionRow latest = session.find(RevisionRow.class, revisions.latest().number());

        assertThat(session.isReadOnly(latest)).isTrue();
    }
}
