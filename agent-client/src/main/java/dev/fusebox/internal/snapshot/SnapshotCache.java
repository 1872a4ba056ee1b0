package dev.fusebox.internal.snapshot;

import dev.fusebox.protocol.cache.CacheFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The last snapshot, on disk. Whatever is wrong with the file is logged, and the agent goes on without it. */
public final class SnapshotCache {
    private static final System.Logger LOG = System.getLogger("dev.fusebox");
    private static final int FORMAT = 1;

    private final Path directory;
    private final String owner;
    private final Path file;
    private boolean failing;

    /** The instances of one service on one machine share a file, but staging and production do not. */
    public SnapshotCache(Path directory, String service, List<String> addresses) {
        this.directory = directory;
        this.owner = service + " at " + String.join(",", new TreeSet<>(addresses));
        this.file = directory.resolve(UUID.nameUUIDFromBytes(owner.getBytes(StandardCharsets.UTF_8)) + ".snapshot");
    }

    Optional<CacheFile> read() {
        try (InputStream raw = Files.newInputStream(file);
                InputStream bytes = new GZIPInputStream(raw)) {
            CacheFile cached = CacheFile.parseFrom(bytes);
            if (cached.getFormat() != FORMAT || !cached.getOwner().equals(owner)) {
                throw new IOException("it belongs to another service, or has a format that this agent does not know");
            }
            return Optional.of(cached);
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            LOG.log(Level.WARNING, () -> "Starting without the cached policies in " + file + ": " + e);
            return Optional.empty();
        }
    }

    /** A reader sees the old file or the new one, never part of one. */
    void write(CacheFile.Builder content) {
        try {
            Path draft = Files.createTempFile(Files.createDirectories(directory), "draft", ".tmp");
            try {
                try (OutputStream bytes = new GZIPOutputStream(
                        Files.newOutputStream(draft, StandardOpenOption.WRITE, StandardOpenOption.DSYNC), 1 << 16)) {
                    content.setFormat(FORMAT).setOwner(owner).build().writeTo(bytes);
                }
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
            failing = false;
        } catch (IOException e) {
            if (!failing) {
                LOG.log(
                        Level.WARNING,
                        () -> "Cannot cache policies in " + directory
                                + ", so a start with the control plane down will lack them: " + e);
            }
            failing = true;
        }
    }
}
