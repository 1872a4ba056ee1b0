package dev.fusebox.controlplane.process.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import javax.sql.DataSource;
import org.postgresql.copy.CopyManager;

/** Writes the database as it is at one moment to a new file, which only its owner can read. Writers are not held up. */
public final class Backup {
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path file;
    private final Path folder;

    private Backup(Path file) {
        this.file = file;
        this.folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
    }

    public static Backup to(Path file) {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new BackupException(file + " already exists, and a backup never replaces a file; name a new one.");
        }
        Backup backup = new Backup(file);
        if (!Files.isDirectory(backup.folder) || !Files.isWritable(backup.folder)) {
            throw new BackupException(backup.folder + " is not a folder that you can write to.");
        }
        return backup;
    }

    /** The file appears whole or not at all, even if the power fails. Gives a sentence for the user. */
    public String from(DataSource database) {
        try (Transaction snapshot = new Transaction(database)) {
            snapshot.execute("set transaction isolation level repeatable read, read only");
            Path draft = Files.createTempFile(folder, ".fusebox-backup-", ".partial");
            draft.toFile().deleteOnExit();
            long rows;
            try (OutputStream raw = Files.newOutputStream(draft);
                    OutputStream out =
                            new BufferedOutputStream(new GZIPOutputStream(raw, BUFFER_BYTES), BUFFER_BYTES)) {
                rows = write(snapshot, out);
            }
            sync(draft);
            Files.move(draft, file);
            sync(folder);
            return "Backed up " + rows + " rows to " + file + ".";
        } catch (SQLException | IOException e) {
            throw new BackupException("The backup to " + file + " failed", e);
        }
    }

    private static long write(Transaction snapshot, OutputStream out) throws SQLException, IOException {
        Schema schema = new Schema(snapshot);
        String version = schema.version()
                .orElseThrow(() -> new BackupException("Fusebox has never run on this database, so there is nothing to"
                        + " back up; set FUSEBOX_DB_URL or FUSEBOX_DATA_DIR as you do for the server."));
        // A migration that rewrote a table meanwhile would make it look empty to this snapshot.
        snapshot.execute("lock table " + Table.quoteAll(schema.tableNames()) + " in access share mode");
        line(out, Format.TITLE);
        line(out, Format.FORMAT, Format.VERSION);
        line(out, Format.SCHEMA, version);
        CopyManager copier = snapshot.copier();
        long rows = 0;
        for (Table table : schema.tablesInLoadingOrder()) {
            line(out, Format.TABLE, table.name(), String.join(Format.SEPARATOR, table.columns()));
            rows += copier.copyOut(table.copyOut(), out);
            line(out, Format.END_OF_ROWS);
        }
        // Sequences are outside the snapshot. Read after it began, they are at least as far on as any row in it.
        for (String sequence : schema.sequenceNames()) {
            Optional<String> value = schema.lastValue(sequence);
            if (value.isPresent()) {
                line(out, Format.SEQUENCE, sequence, value.get());
            }
        }
        line(out, Format.END);
        return rows;
    }

    private static void line(OutputStream out, String... words) throws IOException {
        out.write((String.join(Format.SEPARATOR, words) + "\n").getBytes(UTF_8));
    }

    private static void sync(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            channel.force(true);
        }
    }
}
