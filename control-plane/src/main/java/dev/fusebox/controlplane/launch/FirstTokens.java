package dev.fusebox.controlplane.launch;

import dev.fusebox.controlplane.access.Secrets;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;

/** The admin and agent tokens: from their variables, or else made once and kept in a file that a shell can source. */
record FirstTokens(String admin, String agent) {
    static final String FILE = "tokens.env";

    private static final int SHORTEST = 32;

    static FirstTokens load(Settings settings, DataDirectory data) throws IOException {
        FirstTokens tokens = new FirstTokens(
                token(Settings.ADMIN_TOKEN, settings, data), token(Settings.AGENT_TOKEN, settings, data));
        if (tokens.admin.equals(tokens.agent)) {
            throw new StartupException(Settings.ADMIN_TOKEN + " and " + Settings.AGENT_TOKEN
                    + " must differ, or every service would be an admin.");
        }
        return tokens;
    }

    private static String token(String name, Settings settings, DataDirectory data) throws IOException {
        Optional<String> given = settings.value(name);
        String token = given.isPresent()
                ? given.get()
                : stored(data).getProperty(name, "").strip();
        if (token.length() < SHORTEST) {
            String where = given.isPresent() ? name : name + " in " + data.resolve(FILE);
            throw new StartupException(
                    where + " must be at least " + SHORTEST + " characters long, not " + token.length() + ".");
        }
        return token;
    }

    private static Properties stored(DataDirectory data) throws IOException {
        Path file = data.resolve(FILE);
        if (!Files.exists(file)) {
            data.writeSecret(
                    FILE,
                    Settings.ADMIN_TOKEN + "=" + Secrets.generate() + "\n" + Settings.AGENT_TOKEN + "="
                            + Secrets.generate() + "\n");
        }
        Properties tokens = new Properties();
        try (Reader reader = Files.newBufferedReader(file)) {
            tokens.load(reader);
        }
        return tokens;
    }

    @Override
    public String toString() {
        return "FirstTokens";
    }
}
