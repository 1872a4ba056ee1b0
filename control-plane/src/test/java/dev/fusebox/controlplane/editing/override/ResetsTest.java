package dev.fusebox.controlplane.editing.override;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.controlplane.platform.store.Sql;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.Map;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ResetsTest {
    @Inject
    Resets resets;

    @Inject
    Sql sql;

    @Test
    void aReplicaThatFindsAResetLongAfterItWasOrderedDoesNotSendIt() {
        int revision = admin().body(Map.of("endpoint", unique("endpoint")))
                .post("/resets")
                .path("revision");
        assertThat(resets.orderedAfter(revision - 1)).hasSize(1);

        sql.update("update revision set created_at = created_at - interval '1 minute' where number = ?", revision);

        assertThat(resets.orderedAfter(revision - 1)).isEmpty();
    }
}
