package dev.fusebox.controlplane.process.launch;

import dev.fusebox.controlplane.process.settings.Settings;
import io.quarkus.runtime.Quarkus;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Quarkus's dev mode calls the main method again on each reload, so the first call's database is kept until the JVM ends. */
final class DevMode {
    private DevMode() {}

    static int serve(Settings settings) {
        if (System.getProperty(DatabaseLogin.USER) == null) {
            Launch launch = Launch.prepare(settings);
            launch.configuration().forEach(System::setProperty);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> close(launch), "fusebox-shutdown"));
        }
        Quarkus.run(ServerApplication.class);
        return 0;
    }

    private static void close(Launch launch) {
        try {
            launch.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
