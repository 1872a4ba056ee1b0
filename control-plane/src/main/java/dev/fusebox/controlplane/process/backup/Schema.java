package dev.fusebox.controlplane.process.backup;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What the connection's own schema holds, as one transaction sees it. */
record Schema(Transaction transaction) {
    private static final String HISTORY = "flyway_schema_history";

    /** The last migration. Empty if Fusebox has never run here. */
    Optional<String> version() throws SQLException {
        if (!transaction.finds(
                "select 1 from pg_tables where schemaname = current_schema() and tablename = '" + HISTORY + "'")) {
            return Optional.empty();
        }
        return transaction
                .column("select version from " + HISTORY + " where version is not null order by installed_rank desc")
                .stream()
                .findFirst();
    }

    /** All but the history of migrations and the tables of leases, which a restore makes anew. */
    List<String> tableNames() throws SQLException {
        return transaction.column("""
                select relname from pg_class join pg_namespace on pg_namespace.oid = relnamespace
                where nspname = current_schema() and relkind in ('r', 'p') and not relispartition and relname <> ?
                    and not starts_with(relname, 'lease_')
                order by relname""", HISTORY);
    }

    /** Each comes after those that its foreign keys point to. */
    List<Table> tablesInLoadingOrder() throws SQLException {
        List<String> names = tableNames();
        Set<String> unplaced = new HashSet<>(names);
        List<Table> order = new ArrayList<>();
        for (String name : names) {
            place(name, unplaced, order);
        }
        return order;
    }

    List<String> sequenceNames() throws SQLException {
        return transaction.column(
                "select sequencename from pg_sequences where schemaname = current_schema() order by 1");
    }

    /** Empty if the sequence has never been used. */
    Optional<String> lastValue(String sequence) throws SQLException {
        return transaction.column("select last_value from " + Table.quote(sequence) + " where is_called").stream()
                .findFirst();
    }

    private void place(String name, Set<String> unplaced, List<Table> order) throws SQLException {
        if (!unplaced.remove(name)) {
            return;
        }
        List<String> parents = transaction.column("""
                select relname from pg_constraint join pg_class on pg_class.oid = confrelid
                where conrelid = quote_ident(?)::regclass order by relname""", name);
        for (String parent : parents) {
            place(parent, unplaced, order);
        }
        order.add(new Table(name, transaction.column("""
                select attname from pg_attribute
                where attrelid = quote_ident(?)::regclass and attnum > 0 and not attisdropped and attgenerated = ''
                order by attnum""", name)));
    }
}
