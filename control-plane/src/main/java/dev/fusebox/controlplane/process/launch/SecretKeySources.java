package dev.fusebox.controlplane.process.launch;

import dev.fusebox.controlplane.access.token.Secrets;
import dev.fusebox.controlplane.process.settings.DataDirectory;
import dev.fusebox.controlplane.process.settings.Settings;
import dev.fusebox.controlplane.process.settings.StartupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what this server's secret keys are made from. The first encrypts, and the others open what was encrypted before. */
final class SecretKeySources {
    private static final String FILE = "secret.key";
    private static final String KEY = "FUSEBOX_SECRET_KEY";
    private static final String OLD_KEY = "FUSEBOX_OLD_SECRET_KEY";
    private static final int SHORTEST = 32;

    private SecretKeySources() {}

    static List<String> find(Settings settings, DataDirectory data, String adminToken) throws IOException {
        Optional<String> given = settings.value(KEY).map(key -> checked(KEY, key));
        // Such a server may be one of several, or lose its data directory with its container. Only its token is sure to
        // last.
        boolean keepsNothing = settings.externalDatabase().isPresent()
                && settings.value(Settings.ADMIN_TOKEN).isPresent();
        Path file = data.resolve(FILE);
        if (given.isEmpty() && !keepsNothing && !Files.exists(file)) {
            data.writeSecret(FILE, Secrets.generate() + "\n");
        }
        Optional<String> stored = Files.exists(file)
                ? Optional.of(checked(file.toString(), Files.readString(file).strip()))
                : Optional.empty();
        Optional<String> token = Optional.of(adminToken);
        return Stream.of(given, keepsNothing ? token : stored, settings.value(OLD_KEY), stored, token)
                .flatMap(Optional::stream)
                .distinct()
                .toList();
    }

    private static String checked(String where, String key) {
        if (key.length() < SHORTEST) {
            throw new StartupException(
                    where + " must be at least " + SHORTEST + " characters long, not " + key.length() + ".");
        }
        return key;
    }
}
