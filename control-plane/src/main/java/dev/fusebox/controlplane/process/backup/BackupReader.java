package dev.fusebox.controlplane.process.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Reads a file in the {@link Format} from start to end, with one line in memory at a time. */
final class BackupReader implements Closeable {
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path file;
    private final BufferedReader lines;

    private BackupReader(Path file, InputStream afterTitle) {
        this.file = file;
        this.lines = new BufferedReader(new InputStreamReader(afterTitle, UTF_8), BUFFER_BYTES);
    }

    static BackupReader open(Path file) throws IOException {
        byte[] title = (Format.TITLE + "\n").getBytes(UTF_8);
        InputStream raw = Files.newInputStream(file);
        try {
            InputStream text = new GZIPInputStream(raw, BUFFER_BYTES);
            if (!Arrays.equals(text.readNBytes(title.length), title)) {
                throw new ZipException("Another title");
            }
            return new BackupReader(file, text);
        } catch (ZipException | EOFException e) {
            raw.close();
            throw new BackupException(file + " is not a Fusebox backup, or its beginning is damaged.");
        }
    }

    /** Reads the heading. */
    String schemaVersion() throws IOException {
        String format = valueOf(Format.FORMAT);
        if (!format.equals(Format.VERSION)) {
            throw tooNew(file, "format " + format);
        }
        return valueOf(Format.SCHEMA);
    }

    /** The words of the next table's or sequence's line. Empty at the end, where gzip's checksum is checked. */
    Optional<List<String>> nextPart() throws IOException {
        List<String> words = words();
        if (words.equals(List.of(Format.END)) && lines.read() < 0) {
            return Optional.empty();
        }
        if (words.size() < 3 || !List.of(Format.TABLE, Format.SEQUENCE).contains(words.get(0))) {
            throw damaged();
        }
        return Optional.of(words);
    }

    /** Empty after a table's last row. */
    Optional<String> nextRow() throws IOException {
        return Optional.of(line()).filter(line -> !line.equals(Format.END_OF_ROWS));
    }

    void skipRows() throws IOException {
        while (nextRow().isPresent()) {}
    }

    static BackupException tooNew(Path file, String what) {
        return new BackupException(
                file + " was made by a newer Fusebox (" + what + "); restore it with that release or a later one.");
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }

    private String valueOf(String key) throws IOException {
        List<String> words = words();
        if (words.size() != 2 || !words.get(0).equals(key) || !words.get(1).matches("\\d+(\\.\\d+)*")) {
            throw damaged();
        }
        return words.get(1);
    }

    private List<String> words() throws IOException {
        return List.of(line().split(Format.SEPARATOR, -1));
    }

    private String line() throws IOException {
        String line = lines.readLine();
        if (line == null) {
            throw new EOFException();
        }
        return line;
    }

    private static ZipException damaged() {
        return new ZipException("A line is out of place");
    }
}
