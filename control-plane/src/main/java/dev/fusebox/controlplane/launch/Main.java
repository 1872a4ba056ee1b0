package dev.fusebox.controlplane.launch;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.annotations.QuarkusMain;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** The control plane's process: the database starts before Quarkus and stops after it. */
@QuarkusMain
public final class Main {
    private Main() {}

    public static void main(String... args) throws IOException {
        // A signal starts the JVM's shutdown, which would not wait for this thread to stop the database.
        CompletableFuture<Boolean> finished = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(finished::join, "fusebox-shutdown"));
        AtomicInteger exitCode = new AtomicInteger();
        try (Launch launch = Launch.prepare(new Settings(System.getenv()))) {
            launch.configuration().forEach(System::setProperty);
            Quarkus.run(Serving.class, (code, failure) -> exitCode.set(code), args);
        } catch (StartupException e) {
            System.err.println(e.getMessage());
            exitCode.set(1);
        } finally {
            finished.complete(true);
        }
        if (exitCode.get() != 0) {
            System.exit(exitCode.get());
        }
    }
}
