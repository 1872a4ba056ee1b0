package dev.fusebox.controlplane.process.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fusebox.controlplane.access.token.RestoredTokens;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.postgresql.copy.PGCopyOutputStream;

/** Replaces what the tables and sequences hold with what a backup holds, inside one transaction. */
final class Loader {
    private final Transaction transaction;
    private final BackupReader reader;
    private final List<String> leftOut = new ArrayList<>();
    private long rows;

    Loader(Transaction transaction, BackupReader reader) {
        this.transaction = transaction;
        this.reader = reader;
    }

    void loadAll() throws SQLException, IOException {
        Schema schema = new Schema(transaction);
        List<String> tables = schema.tableNames();
        List<String> sequences = schema.sequenceNames();
        // A server that has started since the first check is found now, and one that starts later waits for the commit.
        transaction.execute("lock table " + Table.quoteAll(tables));
        EmptyDatabaseCheck.check(transaction);
        transaction.execute("truncate " + Table.quoteAll(tables) + " restart identity");
        transaction.execute("set constraints all deferred");
        reader.schemaVersion();
        for (Optional<List<String>> part = reader.nextPart(); part.isPresent(); part = reader.nextPart()) {
            List<String> words = part.get();
            String name = words.get(1);
            if (words.get(0).equals(Format.SEQUENCE)) {
                if (sequences.contains(name)) {
                    transaction.column("select setval(quote_ident(?)::regclass, ?::bigint)", name, words.get(2));
                }
            } else if (tables.contains(name)) {
                copy(new Table(name, words.subList(2, words.size())));
            } else {
                leftOut.add(name);
                reader.skipRows();
            }
        }
        if (tables.contains("token")) {
            transaction.execute(RestoredTokens.MARK_AS_RESTORED);
        }
        transaction.execute("analyze " + Table.quoteAll(tables));
    }

    long rows() {
        return rows;
    }

    /** A table that somebody added by hand has no migration, and must not make the whole backup useless. */
    String omissions() {
        return leftOut.isEmpty()
                ? ""
                : " Left out, as no part of Fusebox's schema: " + String.join(", ", leftOut) + ".";
    }

    private void copy(Table table) throws SQLException, IOException {
        PGCopyOutputStream out = new PGCopyOutputStream(transaction.copier().copyIn(table.copyIn()));
        for (Optional<String> row = reader.nextRow(); row.isPresent(); row = reader.nextRow()) {
            out.write((row.get() + "\n").getBytes(UTF_8));
        }
        rows += out.endCopy();
    }
}
