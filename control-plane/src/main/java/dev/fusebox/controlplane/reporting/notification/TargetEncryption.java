package dev.fusebox.controlplane.reporting.notification;

import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.platform.store.SecretKeys;
import dev.fusebox.controlplane.platform.store.Sql;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Brings under the current key the targets that are stored in the clear, or under an older key that this server has. */
@Startup
@Singleton
class TargetEncryption {
    record Stored(
            UUID id,
            @Nullable String keyId,
            String url,
            String secret,
            @Nullable String credential) {}

    private final Sql sql;
    private final SecretKeys keys;

    TargetEncryption(Sql sql, SecretKeys keys, JobScheduler jobs) {
        this.sql = sql;
        this.keys = keys;
        jobs.add("encrypt the notification targets", Duration.ofMinutes(1), this::renew)
                .nudge();
    }

    void renew() {
        for (Stored target : sql.query(Stored.class, """
                select id, key_id as "keyId", url, secret, credential from notification_target
                where key_id is null or (key_id <> ? and ?::jsonb @> to_jsonb(key_id))
                """, keys.currentId(), keys.ids())) {
            String old = target.keyId();
            sql.update(
                    "update notification_target set key_id = ?, url = ?, secret = ?, credential = ? where id = ?",
                    keys.currentId(),
                    keys.encrypt(old == null ? target.url() : keys.decrypt(old, target.url())),
                    keys.encrypt(old == null ? target.secret() : keys.decrypt(old, target.secret())),
                    old == null || target.credential() == null
                            ? null
                            : keys.encrypt(keys.decrypt(old, target.credential())),
                    target.id());
        }
    }
}
