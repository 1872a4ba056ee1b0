package dev.fusebox.controlplane.process.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import javax.sql.DataSource;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On migrations of its own, so that it can play an older and a later release. */
class BackupTest {
    private static final String FIRST_SCHEMA = """
            create table revision (number bigint primary key);
            insert into revision values (0);
            create table "Note" (
                id int generated always as identity,
                revision bigint references revision,
                body text,
                size int generated always as (length(body)) stored)""";
    private static final String NOTES = "select concat_ws('|', id, revision, body, size) from \"Note\" order by id";

    private static EmbeddedPostgres postgres;

    @TempDir
    Path folder;

    private Migrations migrations;
    private DataSource source;
    private DataSource target;
    private Path file;

    @BeforeAll
    static void startPostgres(@TempDir Path home) throws IOException {
        postgres = EmbeddedPostgres.builder()
                .setOverrideWorkingDirectory(home.toFile())
                .setDataDirectory(home.resolve("data"))
                .setServerConfig("unix_socket_directories", "")
                .start();
    }

    @AfterAll
    static void stopPostgres() throws IOException {
        postgres.close();
    }

    @BeforeEach
    void backUpTwoNotes() throws Exception {
        Files.writeString(folder.resolve("V1__first.sql"), FIRST_SCHEMA);
        migrations = new Migrations("filesystem:" + folder);
        source = newDatabase();
        target = newDatabase();
        migrations.move(source, Optional.empty(), "1");
        execute(source, """
                insert into revision values (1);
                insert into "Note" (revision, body) values (1, E'a\\n\\\\.\\r\\nend\\tü'), (1, null)""");
        file = folder.resolve("backup.gz");
        Backup.to(file).from(source);
    }

    @Test
    void rowsAndSequencesSurviveABackupOfARestore() throws Exception {
        restore(target);
        Files.delete(file);
        Backup.to(file).from(target);
        DataSource third = newDatabase();

        assertThat(restore(third)).startsWith("Restored 4 rows");

        assertThat(query(third, NOTES)).containsExactly("1|1|a\n\\.\r\nend\tü|11", "2|1");
        assertThat(query(third, "insert into \"Note\" default values returning id"))
                .containsExactly("3");
    }

    @Test
    void aFileInTheFirstFormatStillOpens() throws Exception {
        write("""
                Fusebox backup
                format\t1
                schema\t1
                table\trevision\tnumber
                7
                \\.
                table\tNote\tid\trevision\tbody
                4\t7\tkept
                \\.
                sequence\tNote_id_seq\t4
                end
                """);

        restore(target);

        assertThat(query(target, NOTES)).containsExactly("4|7|kept|4");
    }

    @Test
    void aWriteThatCommitsDuringABackupIsNotInIt() throws Exception {
        Files.delete(file);
        CompletableFuture<String> backup;
        try (Transaction writer = new Transaction(source)) {
            writer.execute(
                    "lock table \"Note\"; insert into revision values (2); insert into \"Note\" (revision) values (2)");
            backup = CompletableFuture.supplyAsync(() -> Backup.to(file).from(source));
            Awaitility.await()
                    .until(() -> !query(source, "select 1 from pg_locks where not granted")
                            .isEmpty());
            assertThat(file).doesNotExist();
            writer.commit();
        }

        assertThat(backup.join()).startsWith("Backed up 4 rows");
    }

    @Test
    void aLaterReleaseRestoresOverItsOwnEmptySchemaAndThenMigratesTheData() throws Exception {
        Files.writeString(folder.resolve("V2__later.sql"), "alter table \"Note\" rename body to words");
        migrations.move(target, Optional.empty(), "2");

        restore(target);
        migrations.move(target, Optional.of("1"), "2");

        assertThat(query(target, "select count(words) from \"Note\"")).containsExactly("1");
    }

    @Test
    void aFileThatIsUnsoundOrTooNewChangesNothing() throws Exception {
        byte[] whole = Files.readAllBytes(file);
        String text = read();

        Files.write(file, Arrays.copyOf(whole, whole.length - 1));
        assertRefused("is cut short");
        write(text.replace("\nend\n", "\n"));
        assertRefused("is cut short");
        whole[whole.length - 6] ^= 1;
        Files.write(file, whole);
        assertRefused("is damaged");
        Files.writeString(file, "");
        assertRefused("is not a Fusebox backup");
        write("-- PostgreSQL database dump\n");
        assertRefused("is not a Fusebox backup");
        write(text.replace("format\t1", "format\t2"));
        assertRefused("newer Fusebox (format 2)");
        write(text.replace("schema\t1", "schema\t2"));
        assertRefused("newer Fusebox (schema 2)");
        Files.delete(file);
        assertRefused("is not a file that you can read");

        assertThat(query(target, "select tablename from pg_tables where schemaname = 'public'"))
                .isEmpty();
    }

    @Test
    void aRowThatIsRefusedLeavesTheDatabaseEmpty() throws Exception {
        migrations.move(target, Optional.empty(), "1");
        write(read().replace("2\t1\t", "2\t99\t"));

        assertRefused("violates foreign key constraint");

        assertThat(query(target, "select number from revision")).containsExactly("0");
    }

    @Test
    void aDatabaseWithHistoryOrWithOtherTablesIsLeftAlone() throws Exception {
        execute(target, "create table orders (id int)");
        assertRefused("tables that are not Fusebox's, such as orders");

        target = source;
        execute(target, "delete from \"Note\"");
        assertRefused("policies or overrides");
        assertThat(query(target, NOTES)).isEmpty();
    }

    @Test
    void aTableAddedByHandIsLeftOutAndNamed() throws Exception {
        execute(source, "create table scratch as select generate_series(1, 3)");
        Files.delete(file);
        Backup.to(file).from(source);

        assertThat(restore(target)).startsWith("Restored 4 rows").endsWith("schema: scratch.");
    }

    @Test
    void aBackupNeedsANewNameAFolderAndFuseboxsDatabase() {
        assertThatThrownBy(() -> Backup.to(file)).hasMessageContaining("already exists");
        assertThatThrownBy(() -> Backup.to(folder.resolve("no/file"))).hasMessageContaining("is not a folder");
        assertThatThrownBy(() -> Backup.to(folder.resolve("new")).from(target)).hasMessageContaining("never run");
        assertThat(folder.resolve("new")).doesNotExist();
    }

    private String restore(DataSource database) {
        return Restore.from(file, migrations).into(database);
    }

    private void assertRefused(String words) {
        assertThatThrownBy(() -> restore(target))
                .isInstanceOf(BackupException.class)
                .hasMessageContaining(words)
                .hasMessageNotContaining("\n");
    }

    private String read() throws IOException {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private void write(String text) throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(text.getBytes(UTF_8));
        }
    }

    private static DataSource newDatabase() throws SQLException {
        String name = UUID.randomUUID().toString();
        try (var connection = postgres.getPostgresDatabase().getConnection();
                var statement = connection.createStatement()) {
            statement.execute("create database " + Table.quote(name));
        }
        return postgres.getDatabase("postgres", name);
    }

    private static void execute(DataSource database, String sql) throws SQLException {
        try (Transaction transaction = new Transaction(database)) {
            transaction.execute(sql);
            transaction.commit();
        }
    }

    private static List<String> query(DataSource database, String sql) throws SQLException {
        try (Transaction transaction = new Transaction(database)) {
            return transaction.column(sql);
        }
    }
}
