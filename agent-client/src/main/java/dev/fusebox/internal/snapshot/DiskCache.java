package dev.fusebox.internal.snapshot;

import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.time.DaemonThreads;
import dev.fusebox.protocol.Wire;
import dev.fusebox.protocol.cache.CacheFile;
import java.io.ByteArrayInputStream;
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
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * The last snapshot, or the fallback shares, on disk. Only a thread of its own touches the disk, and nobody waits for that without a limit. Whatever
 * is wrong with the file is logged, and the agent goes on without it.
 */
public final class DiskCache {
    private static final int FORMAT = 1;
    private static final Duration PATIENCE_TO_READ = Duration.ofSeconds(5);
    private static final Duration PATIENCE_TO_FLUSH = Duration.ofSeconds(3);

    /** What a file holds. */
    private enum Content {
        POLICIES(".snapshot"),
        SHARES(".shares");

        final String suffix;

        Content(String suffix) {
            this.suffix = suffix;
        }
    }

    private final Content holds;
    private final DaemonThreads threads;
    private final Path directory;
    private final String owner;
    private final Path file;
    private final System.Logger log;

    /** At most one write waits, and a newer one takes its place. */
    private final ThreadPoolExecutor disk;

    private boolean failing;

    /** The instances of one service on one machine share a file, but staging and production do not. */
    public DiskCache(Path directory, String service, List<String> addresses, DaemonThreads threads, System.Logger log) {
        this(Content.POLICIES, directory, service + " at " + String.join(",", new TreeSet<>(addresses)), threads, log);
    }

    private DiskCache(Content holds, Path directory, String owner, DaemonThreads threads, System.Logger log) {
        this.holds = holds;
        this.threads = threads;
        this.directory = directory;
        this.owner = owner;
        this.file = directory.resolve(UUID.nameUUIDFromBytes(owner.getBytes(StandardCharsets.UTF_8)) + holds.suffix);
        this.log = log;
        this.disk = new ThreadPoolExecutor(
                1,
                1,
                1,
                TimeUnit.MINUTES,
                new ArrayBlockingQueue<>(1),
                threads.named("fusebox-cache"),
                new ThreadPoolExecutor.DiscardOldestPolicy());
        disk.allowCoreThreadTimeOut(true);
    }

    /** Waits a few seconds at most for the last write. If the caller is interrupted, the write goes on without it. */
    public void close() {
        disk.shutdown();
        try {
            if (!disk.awaitTermination(PATIENCE_TO_FLUSH.toMillis(), TimeUnit.MILLISECONDS)) {
                log.log(
                        Level.WARNING,
                        "Closing before the newest " + Choices.word(holds) + " are cached, as " + directory
                                + " is slow");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    DiskCache forShares() {
        return new DiskCache(Content.SHARES, directory, owner, threads, log);
    }

    Optional<CacheFile> read() {
        FutureTask<byte[]> reading = new FutureTask<>(this::readBytes);
        disk.execute(reading);
        try {
            return Optional.of(parse(reading.get(PATIENCE_TO_READ.toMillis(), TimeUnit.MILLISECONDS)));
        } catch (ExecutionException e) {
            return e.getCause() instanceof NoSuchFileException
                    ? Optional.empty()
                    : without(String.valueOf(e.getCause()));
        } catch (IOException e) {
            return without(e.toString());
        } catch (TimeoutException e) {
            return without("the disk has not answered in " + PATIENCE_TO_READ.toSeconds() + " s");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return without("the thread that builds the agent was interrupted");
        }
    }

    void writeLater(Supplier<CacheFile.Builder> content) {
        disk.execute(() -> write(content.get().setFormat(FORMAT).setOwner(owner).build()));
    }

    private byte[] readBytes() throws IOException {
        try (InputStream bytes = Files.newInputStream(file)) {
            return bytes.readNBytes(Wire.MAX_MESSAGE_BYTES);
        }
    }

    private CacheFile parse(byte[] compressed) throws IOException {
        try (InputStream bytes = new GZIPInputStream(new ByteArrayInputStream(compressed))) {
            CacheFile cached = CacheFile.parseFrom(bytes);
            if (cached.getFormat() != FORMAT || !cached.getOwner().equals(owner)) {
                throw new IOException("it belongs to another service, or has a format that this agent does not know");
            }
            return cached;
        }
    }

    private Optional<CacheFile> without(String why) {
        log.log(Level.WARNING, "Starting without the cached " + Choices.word(holds) + " in " + file + ": " + why);
        return Optional.empty();
    }

    /** A reader sees the old file or the new one, never part of one. */
    private void write(CacheFile content) {
        try {
            Path draft = Files.createTempFile(Files.createDirectories(directory), "draft", ".tmp");
            try {
                try (OutputStream bytes = new GZIPOutputStream(
                        Files.newOutputStream(draft, StandardOpenOption.WRITE, StandardOpenOption.DSYNC), 1 << 16)) {
                    content.writeTo(bytes);
                }
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
            failing = false;
        } catch (IOException | RuntimeException e) {
            if (!failing) {
                log.log(
                        Level.WARNING,
                        "Cannot cache " + Choices.word(holds) + " in " + directory
                                + ", so a start with the control plane down will lack them: " + e);
            }
            failing = true;
        }
    }
}
