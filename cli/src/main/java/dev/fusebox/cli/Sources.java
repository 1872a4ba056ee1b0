package dev.fusebox.cli;

import dev.fusebox.files.SourceFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads the files that a command names, each once, up to the limit for all of them together. */
final class Sources {
    private final InputStream standardInput;
    private final boolean orderMatters;
    private final Set<Path> seen = new HashSet<>();
    private final List<SourceFile> files = new ArrayList<>();
    private int room = SourceFile.MAX_BYTES;

    private Sources(InputStream standardInput, boolean orderMatters) {
        this.standardInput = standardInput;
        this.orderMatters = orderMatters;
    }

    /** A folder gives all the YAML files below it that are not hidden, in the order of their names. */
    static List<SourceFile> read(List<Path> paths, boolean folders, InputStream standardInput) {
        return new Sources(standardInput, false).addAll(paths, folders);
    }

    /** The files of each path. It refuses a path that was read before, which would not be where it was named. */
    static List<List<SourceFile>> readLayers(List<Path> paths, InputStream standardInput) {
        Sources sources = new Sources(standardInput, true);
        return paths.stream().map(sources::addLayer).toList();
    }

    private List<SourceFile> addLayer(Path path) {
        int start = files.size();
        addAll(List.of(path), true);
        List<SourceFile> layer = List.copyOf(files.subList(start, files.size()));
        // As when the command that writes it has failed. The other layers alone would undo an environment's settings.
        if (!layer.isEmpty() && layer.stream().allMatch(file -> file.text().isBlank())) {
            throw refusal(layer.get(0).name(), "this is empty; to mean no differences, write items: []");
        }
        return layer;
    }

    private List<SourceFile> addAll(List<Path> paths, boolean folders) {
        for (Path path : paths) {
            try {
                add(path, folders);
            } catch (NoSuchFileException e) {
                throw refusal(e.getFile(), "there is no such file");
            } catch (AccessDeniedException e) {
                throw refusal(e.getFile(), "you may not read it");
            } catch (IOException e) {
                throw refusal(path, "cannot be read: " + e.getMessage());
            }
        }
        return files;
    }

    private void add(Path path, boolean folders) throws IOException {
        if (path.toString().isEmpty()) {
            throw new CliException(Exit.USAGE, "A path is empty.");
        }
        if (path.toString().equals("-")) {
            add("standard input", standardInput);
        } else if (orderMatters
                && (Files.isRegularFile(path) || Files.isDirectory(path))
                && seen.contains(path.toRealPath())) {
            throw refusal(
                    path, "an earlier path has this already; keep each environment's files outside the shared folder");
        } else if (!Files.isDirectory(path)) {
            addFile(path);
        } else if (!folders) {
            throw refusal(path, "this is a folder; name the files in it");
        } else if (!addFolder(path)) {
            throw refusal(path, "this folder has no .yaml or .yml file");
        }
    }

    /** Says whether there was any. A link that leads round in a circle is followed once. */
    private boolean addFolder(Path folder) throws IOException {
        if (!seen.add(folder.toRealPath())) {
            return true;
        }
        boolean found = false;
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.filter(
                            one -> !one.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList()) {
                if (Files.isDirectory(entry)) {
                    found |= addFolder(entry);
                } else if (entry.toString().matches("(?is).*\\.ya?ml")) {
                    addFile(entry);
                    found = true;
                }
            }
        }
        return found;
    }

    private void addFile(Path file) throws IOException {
        if (seen.add(Files.isRegularFile(file) ? file.toRealPath() : file)) {
            try (InputStream stream = Files.newInputStream(file)) {
                add(file.toString(), stream);
            }
        }
    }

    private void add(String name, InputStream stream) throws IOException {
        byte[] bytes = stream.readNBytes(room + 1);
        room -= bytes.length;
        if (room < 0) {
            throw refusal(name, "with this, the files pass the limit of 8 MB");
        }
        StringWriter text = new StringWriter();
        try {
            new UnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
        } catch (CharacterCodingException e) {
            throw refusal(name, "this is not UTF-8 text; save it as UTF-8");
        }
        files.add(new SourceFile(name, text.toString()));
    }

    private static CliException refusal(@Nullable Object name, String why) {
        return new CliException(Exit.REFUSED, name + ": " + why);
    }
}
