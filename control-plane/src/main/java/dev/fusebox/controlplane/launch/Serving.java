package dev.fusebox.controlplane.launch;

import dev.fusebox.controlplane.access.SignIns;
import io.quarkus.arc.Unremovable;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import jakarta.inject.Singleton;

/** Says how to get in, once the server is up, and then waits to be stopped. */
@Singleton
@Unremovable
public class Serving implements QuarkusApplication {
    private final SignIns signIns;

    Serving(SignIns signIns) {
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
        // Whoever sets the token has a way in, and may well be sending this output to a shared log.
        if (settings.value(Settings.ADMIN_TOKEN).isEmpty()) {
            signIns.adminLink()
                    .ifPresent(link -> System.out.println(
                            "Sign in (works once, within an hour): " + settings.url() + link.path()));
            System.out.println(
                    "The generated tokens are in " + settings.dataDirectory().resolve(FirstTokens.FILE));
        }
        Quarkus.waitForExit();
        return 0;
    }
}
