package dev.fusebox.controlplane.access;

import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The tokens that are valid. The server holds only their hashes, and needs no database to check them. */
@Singleton
class Tokens {
    private final Token admin;
    private final Token agent;

    Tokens(
            @ConfigProperty(name = "fusebox.admin-token-hash") String adminHash,
            @ConfigProperty(name = "fusebox.agent-token-hash") String agentHash) {
        admin = new Token("admin", Role.ADMIN, adminHash);
        agent = new Token("agent", Role.AGENT, agentHash);
    }

    Token admin() {
        return admin;
    }

    Optional<Token> find(String secret) {
        return findByHash(Secrets.hash(secret));
    }

    Optional<Token> findByHash(String hash) {
        return Stream.of(admin, agent)
                .filter(token -> token.hash().equals(hash))
                .findFirst();
    }
}
