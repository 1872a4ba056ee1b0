package dev.fusebox.controlplane.process.settings;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;

/** Where the embedded database and the generated secrets live. Only their owner can read them. */
public record DataDirectory(Path root) {

    public Path resolve(String name) {
        return root.resolve(name);
    }

    /** Makes a folder inside it, and the directory itself if need be. */
    public Path privateFolder(String name) throws IOException {
        return Files.createDirectories(
                root.resolve(name), PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    /** The file appears whole or not at all, even if the power fails. */
    public void writeSecret(String name, String content) throws IOException {
        Path draft = Files.createTempFile(privateFolder(""), name, ".tmp");
        Files.writeString(draft, content, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
        Files.move(draft, resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }

    /** Holds until the channel is closed or the process dies. Empty if another process holds it. */
    public Optional<FileChannel> tryLock() throws IOException {
        FileChannel channel = FileChannel.open(
                privateFolder("").resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (channel.tryLock() == null) {
            channel.close();
            return Optional.empty();
        }
        return Optional.of(channel);
    }

    public StartupException unusable(IOException cause) {
        return new StartupException(
                "Cannot use the data directory " + root + " (" + cause
                        + "); set FUSEBOX_DATA_DIR to one that you can write to.",
                cause);
    }
}
