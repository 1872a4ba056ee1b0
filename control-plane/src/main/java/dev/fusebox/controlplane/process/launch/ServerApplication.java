package dev.fusebox.controlplane.process.launch;

import dev.fusebox.controlplane.access.token.SignIns;
import dev.fusebox.controlplane.process.settings.Settings;
import io.quarkus.arc.Unremovable;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import jakarta.inject.Singleton;
import java.io.Console;

/** Says how to get in, once the server is up, and then waits to be stopped. */
@Singleton
@Unremovable
public class ServerApplication implements QuarkusApplication {
    private final SignIns signIns;

    ServerApplication(SignIns signIns) {
        this.signIns = signIns;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The parent's exit cannot fail.
    public int run(String... args) {
        // The demo sets this, so that its server does not outlive it even when it is killed outright.
        if (Boolean.getBoolean("fusebox.exit-with-parent")) {
            ProcessHandle.current().parent().ifPresent(parent -> parent.onExit().thenRun(Quarkus::asyncExit));
        }
        Settings settings = new Settings(System.getenv());
        System.out.println("Fusebox is running at " + settings.url());
        if (writesToTerminal()) {
            signIns.adminLink()
                    .ifPresent(link -> System.out.println(
                            "Sign in (works once, within an hour): " + settings.url() + link.path()));
        } else {
            System.out.println("For a link that signs you in, run: fusebox sign-in");
        }
        if (settings.value(Settings.AGENT_TOKEN).isEmpty()) {
            System.out.println(
                    "The token for services is in " + settings.dataDirectory().resolve(FirstTokens.AGENT_FILE));
        }
        if (settings.value(Settings.ADMIN_TOKEN).isEmpty()) {
            System.out.println(
                    "The generated tokens are in " + settings.dataDirectory().resolve(FirstTokens.FILE));
        }
        Quarkus.waitForExit();
        return 0;
    }

    /** Anything else may be a log that others read. So is the terminal of a container's first process. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean writesToTerminal() {
        Console console = System.console();
        if (console == null || ProcessHandle.current().pid() == 1) {
            return false;
        }
        try {
            // From Java 22 on, there can be a console with no terminal.
            return Boolean.TRUE.equals(Console.class.getMethod("isTerminal").invoke(console));
        } catch (ReflectiveOperationException e) {
            return Runtime.version().feature() < 22;
        }
    }
}
