package dev.fusebox.controlplane.process.backup;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.zip.ZipException;
import javax.sql.DataSource;
import org.flywaydb.core.api.FlywayException;

/**
 * Loads a backup into an empty database. The file and the database are checked before anything changes. The schema is
 * then brought to the backup's version, and all the data goes in as one transaction, so a failure leaves the database
 * empty. The server's next start runs any later migrations.
 */
public final class Restore {
    private final Path file;
    private final String schemaVersion;
    private final Migrations migrations;

    private Restore(Path file, String schemaVersion, Migrations migrations) {
        this.file = file;
        this.schemaVersion = schemaVersion;
        this.migrations = migrations;
    }

    /** Reads the whole file, and refuses it unless it is sound. */
    public static Restore from(Path file) {
        return from(file, Migrations.BUILT_IN);
    }

    static Restore from(Path file, Migrations migrations) {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new BackupException(file + " is not a file that you can read.");
        }
        try (BackupReader reader = BackupReader.open(file)) {
            String version = reader.schemaVersion();
            for (Optional<List<String>> part = reader.nextPart(); part.isPresent(); part = reader.nextPart()) {
                if (part.get().get(0).equals(Format.TABLE)) {
                    reader.skipRows();
                }
            }
            return new Restore(file, version, migrations);
        } catch (EOFException e) {
            throw new BackupException(file + " is cut short; use another copy of the backup.");
        } catch (ZipException e) {
            throw new BackupException(file + " is damaged; use another copy of the backup.");
        } catch (IOException e) {
            throw new BackupException("Cannot read " + file, e);
        }
    }

    /** Gives what to tell the user. */
    public String into(DataSource database) {
        try {
            prepareSchema(database);
            try (Transaction transaction = new Transaction(database);
                    BackupReader reader = BackupReader.open(file)) {
                Loader loader = new Loader(transaction, reader);
                loader.loadAll();
                transaction.commit();
                return "Restored " + loader.rows() + " rows from " + file + "." + loader.omissions();
            }
        } catch (SQLException | IOException | FlywayException e) {
            throw new BackupException("The restore of " + file + " failed", e);
        }
    }

    private void prepareSchema(DataSource database) throws SQLException {
        if (!migrations.include(database, schemaVersion)) {
            throw BackupReader.tooNew(file, "schema " + schemaVersion);
        }
        Optional<String> present;
        try (Transaction transaction = new Transaction(database)) {
            EmptyDatabaseCheck.check(transaction);
            present = new Schema(transaction).version();
        }
        migrations.move(database, present, schemaVersion);
    }
}
