package dev.fusebox.controlplane.process.backup;

/**
 * A backup is gzipped UTF-8 text, with tabs between the words of a line. Every later release must still read this:
 *
 * <pre>
 * Fusebox backup
 * format    1
 * schema    VERSION
 * table     NAME  COLUMN...    for each table, parents first: its rows in COPY's text format, and then the line \.
 * sequence  NAME  LAST-VALUE   for each sequence that has been used
 * end
 * </pre>
 *
 * A new format must keep gzip and the first two lines, so that an older release can say why it refuses the file.
 */
final class Format {
    static final String TITLE = "Fusebox backup";
    static final String VERSION = "1";
    static final String SEPARATOR = "\t";

    static final String FORMAT = "format";
    static final String SCHEMA = "schema";
    static final String TABLE = "table";
    static final String END_OF_ROWS = "\\.";
    static final String SEQUENCE = "sequence";
    static final String END = "end";

    private Format() {}
}
