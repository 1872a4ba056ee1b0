package dev.fusebox.controlplane.process.backup;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.postgresql.core.Utils;

/** A table, and the columns that hold data of their own. */
record Table(String name, List<String> columns) {

    static String quote(String identifier) throws SQLException {
        return Utils.escapeIdentifier(null, identifier).toString();
    }

    static String quoteAll(Iterable<String> identifiers) throws SQLException {
        List<String> quoted = new ArrayList<>();
        for (String identifier : identifiers) {
            quoted.add(quote(identifier));
        }
        return String.join(", ", quoted);
    }

    /** Through a query, which also reads the partitions of a table that has them. */
    String copyOut() throws SQLException {
        return "copy (select " + quoteAll(columns) + " from " + quote(name) + ") to stdout";
    }

    String copyIn() throws SQLException {
        return "copy " + quote(name) + " (" + quoteAll(columns) + ") from stdin";
    }
}
