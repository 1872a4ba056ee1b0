package dev.fusebox.demo;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.TimeUnit;

/** The packaged control plane, as a child process. It checks the settings, and says what is wrong with them. */
final class ControlPlane implements AutoCloseable {
    private static final String DATA_DIR = "FUSEBOX_DATA_DIR";
    private static final String RUNNING = "Fusebox is running at ";

    private final Map<String, String> settings;
    private final Process process;
    private String url = "";

    ControlPlane(Path jar, Path scratchData) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder builder = new ProcessBuilder(java, "-Dfusebox.exit-with-parent=true", "-jar", jar.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        settings = builder.environment();
        settings.entrySet()
                .removeIf(setting -> setting.getKey().startsWith("FUSEBOX_")
                        && setting.getValue().isBlank());
        settings.putIfAbsent("FUSEBOX_PORT", "7071");
        settings.putIfAbsent("FUSEBOX_ENVIRONMENT", "demo");
        // A shell that is set up for a real server must not get the shop's policies written into its database.
        if (settings.putIfAbsent(DATA_DIR, scratchData.toString()) == null
                && settings.keySet().removeAll(List.of("FUSEBOX_DB_URL", "FUSEBOX_DB_USER", "FUSEBOX_DB_PASSWORD"))) {
            System.err.println("The demo keeps to a database of its own; set " + DATA_DIR
                    + " too if it should use FUSEBOX_DB_URL.");
        }
        System.err.println("Starting the control plane...");
        process = builder.start();
    }

    /** Returns false if it ended instead. */
    boolean awaitReady() throws IOException {
        BufferedReader output = process.inputReader();
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.startsWith(RUNNING)) {
                url = line.substring(RUNNING.length());
                return true;
            }
        }
        return false;
    }

    String url() {
        return url;
    }

    String token(String name) throws IOException {
        String given = settings.get(name);
        if (given != null) {
            return given.strip();
        }
        Properties tokens = new Properties();
        try (Reader reader = Files.newBufferedReader(tokensFile())) {
            tokens.load(reader);
        }
        return tokens.getProperty(name, "");
    }

    String whereTokensAre() {
        return Files.exists(tokensFile()) ? tokensFile().toString() : "FUSEBOX_ADMIN_TOKEN and FUSEBOX_AGENT_TOKEN";
    }

    int awaitExit() throws InterruptedException {
        return process.waitFor();
    }

    @Override
    public void close() {
        process.toHandle().destroy();
        if (process.onExit()
                .completeOnTimeout(process, 30, TimeUnit.SECONDS)
                .join()
                .isAlive()) {
            process.destroyForcibly();
        }
    }

    private Path tokensFile() {
        return Path.of(String.valueOf(settings.get(DATA_DIR)).strip(), "tokens.env");
    }
}
