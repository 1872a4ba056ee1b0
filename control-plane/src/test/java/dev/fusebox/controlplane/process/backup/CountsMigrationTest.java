package dev.fusebox.controlplane.process.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CountsMigrationTest {
    private static final Path BACKUP = Path.of("../compatibility/samples/0.1.0/backup.gz");

    /** The sample's candidate has no breaker, and its service no defaults. */
    private static final String MORE_BREAKERS = """
            update candidate set definition = definition || '{"breaker": {"probes": 2}}';
            insert into code_defaults values
                ('shop', now(), '[{"breaker": {}}, {"retry": {}}, {"breaker": {"enabled": false}}, {"breaker": {"counts": "calls"}}]');
            insert into policy_version (revision, name, version, definition, author, created_at) values
                (1, 'earlier', 1, '{"breaker": {"enabled": true}}', 'admin', now()), (2, 'earlier', 2, null, 'admin', now())""";

    @Test
    void everyBreakerThatLeftCountsOutStatesAttemptsAndNothingElseChanges(@TempDir Path home) throws Exception {
        try (EmbeddedPostgres postgres = EmbeddedPostgres.builder()
                .setOverrideWorkingDirectory(home.toFile())
                .setDataDirectory(home.resolve("data"))
                .setServerConfig("unix_socket_directories", "")
                .start()) {
            DataSource database = postgres.getPostgresDatabase();
            Restore.from(BACKUP).into(database);
            try (Connection connection = database.getConnection();
                    Statement statement = connection.createStatement()) {
                statement.execute(MORE_BREAKERS);
                String allButCounts =
                        "select definition #- '{breaker,counts}' from policy_version order by name, version";
                List<String> before = query(statement, allButCounts);

                Migrations.BUILT_IN.move(database, Optional.of("1"), "2");

                assertThat(query(statement, allButCounts)).isEqualTo(before);
                assertThat(query(statement, """
                                select concat_ws(' ', name, version, definition #>> '{breaker,counts}') from policy_version
                                where jsonb_exists(definition, 'breaker')"""))
                        .contains("earlier 1 attempts", "everything-else 1 attempts", "payments 2 calls")
                        .allMatch(version -> version.matches(".* (attempts|calls)"));
                assertThat(query(statement, "select definition -> 'breaker' from candidate"))
                        .containsExactly("{\"counts\": \"attempts\", \"probes\": 2}");
                assertThat(query(statement, "select policies from code_defaults order by service"))
                        .containsExactly("[]", """
                                [{"breaker": {"counts": "attempts"}}, {"retry": {}}, {"breaker": {"enabled": false}}, \
                                {"breaker": {"counts": "calls"}}]""");
            }
        }
    }

    private static List<String> query(Statement statement, String query) throws SQLException {
        List<String> column = new ArrayList<>();
        try (ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                column.add(rows.getString(1));
            }
        }
        return column;
    }
}
