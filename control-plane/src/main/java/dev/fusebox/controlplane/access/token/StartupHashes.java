package dev.fusebox.controlplane.access.token;

import jakarta.inject.Singleton;
import java.util.List;
import org.eclipse.microprofile.config.Config;

/** The hashes of the two tokens that this server was started with. */
@Singleton
class StartupHashes {
    private final String admin;
    private final String agent;

    StartupHashes(Config config) {
        admin = config.getValue("fusebox.admin-token-hash", String.class);
        agent = config.getValue("fusebox.agent-token-hash", String.class);
    }

    String admin() {
        return admin;
    }

    String agent() {
        return agent;
    }

    List<String> both() {
        return List.of(admin, agent);
    }
}
