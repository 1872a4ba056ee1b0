package dev.fusebox.controlplane.process.launch;

import dev.fusebox.controlplane.access.token.Secrets;
import dev.fusebox.controlplane.process.settings.DataDirectory;
import dev.fusebox.controlplane.process.settings.Settings;
import dev.fusebox.controlplane.process.settings.StartupException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;

/**
 * The admin and agent tokens: from their variables, or else made once and kept in a file that a shell can source.
 *
 * @param agentReplaces whether any other agent token must stop working. A generated one beside an outside database may come from a
 *     new container or a second replica, where nobody asked to cut the fleet off
 */
record FirstTokens(String admin, String agent, boolean agentReplaces) {
    static final String FILE = "tokens.env";
    /** A copy of the generated agent token alone, for a service to source. */
    static final String AGENT_FILE = "agent.env";

    private static final int SHORTEST = 32;

    static FirstTokens load(Settings settings, DataDirectory data) throws IOException {
        String admin = token(Settings.ADMIN_TOKEN, settings, data);
        String agent = token(Settings.AGENT_TOKEN, settings, data);
        if (admin.equals(agent)) {
            throw new StartupException(Settings.ADMIN_TOKEN + " and " + Settings.AGENT_TOKEN
                    + " must differ, or every service would be an admin.");
        }
        if (settings.value(Settings.AGENT_TOKEN).isPresent()) {
            return new FirstTokens(admin, agent, true);
        }
        copyForServices(agent, data);
        return new FirstTokens(admin, agent, settings.externalDatabase().isEmpty());
    }

    private static void copyForServices(String agent, DataDirectory data) throws IOException {
        Path file = data.resolve(AGENT_FILE);
        String line = Settings.AGENT_TOKEN + "=" + agent + "\n";
        if (!Files.exists(file) || !Files.readString(file).equals(line)) {
            data.writeSecret(AGENT_FILE, line);
        }
    }

    private static String token(String name, Settings settings, DataDirectory data) throws IOException {
        Optional<String> given = settings.value(name);
        String token = given.isPresent() ? given.get() : stored(name, data);
        if (token.length() < SHORTEST) {
            String where = given.isPresent() ? name : name + " in " + data.resolve(FILE);
            throw new StartupException(
                    where + " must be at least " + SHORTEST + " characters long, not " + token.length() + ".");
        }
        return token;
    }

    /** The file gets only the tokens that are in use, so that sourcing it never replaces a good one. */
    private static String stored(String name, DataDirectory data) throws IOException {
        Path file = data.resolve(FILE);
        String content = Files.exists(file) ? Files.readString(file) : "";
        Properties tokens = new Properties();
        tokens.load(new StringReader(content));
        String token = tokens.getProperty(name);
        if (token == null) {
            token = Secrets.generate();
            data.writeSecret(FILE, (content.strip() + "\n" + name + "=" + token + "\n").stripLeading());
        }
        return token.strip();
    }

    @Override
    public String toString() {
        return "FirstTokens";
    }
}
