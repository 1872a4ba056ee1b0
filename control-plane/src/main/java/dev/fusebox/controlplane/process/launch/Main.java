package dev.fusebox.controlplane.process.launch;

import dev.fusebox.controlplane.process.backup.BackupCommands;
import dev.fusebox.controlplane.process.backup.BackupException;
import dev.fusebox.controlplane.process.settings.Settings;
import dev.fusebox.controlplane.process.settings.StartupException;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The control plane's process. With no arguments, it serves. */
@QuarkusMain
public final class Main {
    private Main() {}

    public static void main(String... args) throws IOException {
        int exitCode;
        try {
            exitCode = run(new Settings(System.getenv()), args);
        } catch (StartupException | BackupException e) {
            System.err.println(e.getMessage());
            exitCode = 1;
        }
        if (exitCode != 0) {
            System.exit(exitCode);
        }
    }

    private static int run(Settings settings, String... args) throws IOException {
        String command = args.length == 0 ? "serve" : args[0];
        if (command.equals("serve") && args.length <= 1) {
            return Boolean.getBoolean("fusebox.dev-mode") ? DevMode.serve(settings) : serve(settings);
        }
        if (command.equals("backup") && args.length == 2) {
            return transfer(settings, BackupCommands::backup, args[1]);
        }
        if (command.equals("restore") && args.length == 2) {
            return transfer(settings, BackupCommands::restore, args[1]);
        }
        System.err.println("The commands are: serve, backup FILE, restore FILE.");
        return 2;
    }

    /** The database starts before Quarkus and stops after it. */
    private static int serve(Settings settings) throws IOException {
        // A signal starts the JVM's shutdown, which would not wait for this thread to stop the database.
        CompletableFuture<Boolean> finished = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(finished::join, "fusebox-shutdown"));
        AtomicInteger exitCode = new AtomicInteger();
        try (Launch launch = Launch.prepare(settings)) {
            launch.configuration().forEach(System::setProperty);
            Quarkus.run(ServerApplication.class, (code, failure) -> exitCode.set(code));
        } finally {
            finished.complete(true);
        }
        return exitCode.get();
    }

    private static int transfer(Settings settings, BiFunction<BackupCommands, Path, String> command, String file)
            throws IOException {
        // Quarkus would hold every library's messages in memory, for a start that never comes.
        Logger.getLogger("").setLevel(Level.OFF);
        try (BackupCommands commands = new BackupCommands(settings)) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> abandon(commands), "fusebox-shutdown"));
            System.out.println(command.apply(commands, Path.of(file).toAbsolutePath()));
        }
        return 0;
    }

    private static void abandon(BackupCommands commands) {
        try {
            commands.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
