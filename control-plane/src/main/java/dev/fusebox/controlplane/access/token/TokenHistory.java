package dev.fusebox.controlplane.access.token;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/** What this server remembers of tokens in its data directory, since the database may go back in time. It keeps only hashes. */
@Singleton
class TokenHistory {
    private static final Logger LOG = Logger.getLogger(TokenHistory.class);

    private final Path revokedFile;
    private final Path agentFile;
    private final Set<String> revoked = ConcurrentHashMap.newKeySet();

    TokenHistory(@ConfigProperty(name = "fusebox.data-directory-uri") URI directory) {
        revokedFile = Path.of(directory).resolve("revoked-tokens.sha256");
        agentFile = Path.of(directory).resolve("agent-token.sha256");
        revoked.addAll(read(revokedFile));
    }

    boolean wasRevoked(String hash) {
        return revoked.contains(hash);
    }

    void noteRevoked(String hash) {
        if (revoked.add(hash)) {
            write(revokedFile, hash, StandardOpenOption.APPEND);
        }
    }

    /** Whether the last server that got going on this directory had generated another agent token. */
    boolean hadAnotherAgentToken(String hash) {
        return read(agentFile).stream().anyMatch(earlier -> !earlier.equals(hash));
    }

    void noteAgentToken(String hash) {
        write(agentFile, hash, StandardOpenOption.TRUNCATE_EXISTING);
    }

    private static List<String> read(Path file) {
        try {
            return Files.exists(file) ? Files.readAllLines(file) : List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A server that is given all its secrets may have nowhere to write. */
    private static void write(Path file, String hash, StandardOpenOption mode) {
        try {
            Files.writeString(file, hash + "\n", StandardOpenOption.CREATE, StandardOpenOption.SYNC, mode);
        } catch (NoSuchFileException noDataDirectory) {
            LOG.debugf("There is no folder for %s", file);
        } catch (IOException e) {
            LOG.warnf("Cannot write %s, so a restore could bring a revoked token back: %s", file, e);
        }
    }
}
