package dev.fusebox.controlplane.process.backup;

import java.util.Arrays;
import java.util.Optional;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationVersion;

/** This release's migrations, run as the server runs them but only as far as a backup's schema. */
record Migrations(String location) {
    static final Migrations BUILT_IN = new Migrations("classpath:db/migration");

    boolean include(DataSource database, String version) {
        MigrationVersion wanted = MigrationVersion.fromVersion(version);
        return Arrays.stream(flyway(database, "latest").info().all())
                .anyMatch(migration -> migration.getState().isResolved() && wanted.equals(migration.getVersion()));
    }

    /** No migration runs backwards, so a later schema is dropped, with everything in it. */
    void move(DataSource database, Optional<String> from, String to) {
        Flyway flyway = flyway(database, to);
        if (from.isPresent() && MigrationVersion.fromVersion(from.get()).isNewerThan(to)) {
            flyway.clean();
        }
        flyway.migrate();
    }

    private Flyway flyway(DataSource database, String target) {
        return Flyway.configure()
                .dataSource(database)
                .locations(location)
                .target(target)
                .cleanDisabled(false)
                .load();
    }
}
