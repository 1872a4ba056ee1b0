package dev.fusebox.controlplane.editing.override;

import static dev.fusebox.controlplane.Api.admin;
import static dev.fusebox.controlplane.Api.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.controlplane.platform.store.Sql;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class GrowthTest {
    record Row(long revision) {}

    @Inject
    HeldOverrides held;

    @Inject
    Sql sql;

    @AfterEach
    void removeTheFilling() {
        sql.update("delete from override_release where revision < 0");
    }

    @Test
    void aResetIsForgottenOnceNoReplicaWouldSendIt() {
        int old = reset();
        int recent = reset();
        sql.update("update revision set created_at = created_at - interval '1 hour' where number = ?", old);

        int newest = reset();

        assertThat(sql.query(Row.class, "select revision from reset where revision >= ? order by revision", old))
                .containsExactly(new Row(recent), new Row(newest));
    }

    @Test
    void onlyTheNewestThousandReleasesAreKept() {
        sql.update("""
                insert into override_release (id, revision, released_at)
                select gen_random_uuid(), -number, now() from generate_series(1, 1500) number
                """);
        String id = admin().body(Map.of("action", "no-retries", "endpoint", unique("endpoint"), "reason", "r"))
                .post("/overrides")
                .path("id");

        admin().delete("/overrides/" + id).then().statusCode(200);

        List<HeldOverrides.Release> kept = held.releasedAround(Long.MIN_VALUE);
        assertThat(kept).hasSize(1000).extracting(HeldOverrides.Release::id).contains(UUID.fromString(id));
    }

    private static int reset() {
        return admin().body(Map.of("endpoint", unique("endpoint")))
                .post("/resets")
                .path("revision");
    }
}
