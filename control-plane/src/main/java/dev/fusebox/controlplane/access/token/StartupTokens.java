package dev.fusebox.controlplane.access.token;

import dev.fusebox.controlplane.access.token.TokenRows.Row;
import dev.fusebox.controlplane.editing.revision.Revisions;
import dev.fusebox.internal.format.Choices;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/** Makes the tokens that this server was started with the only ones named "admin" and "agent", on every replica. */
@ApplicationScoped
@Transactional
class StartupTokens {
    private static final Logger LOG = Logger.getLogger(StartupTokens.class);

    private final StartupHashes own;
    private final TokenHistory history;
    private final TokenRows rows;
    private final TokenService service;
    private final RestoredTokens restored;
    private final Revisions revisions;
    private final Clock clock;
    private final boolean agentTokenReplaces;

    StartupTokens(
            StartupHashes own,
            TokenHistory history,
            TokenRows rows,
            TokenService service,
            RestoredTokens restored,
            Revisions revisions,
            Clock clock,
            @ConfigProperty(name = "fusebox.agent-token-replaces") boolean agentTokenReplaces) {
        this.own = own;
        this.history = history;
        this.rows = rows;
        this.service = service;
        this.restored = restored;
        this.revisions = revisions;
        this.clock = clock;
        this.agentTokenReplaces = agentTokenReplaces;
    }

    void registerBoth() {
        revisions.lock();
        restored.suspendAllIfRestored();
        rows.load(List.of()).stream()
                .filter(row -> !row.revoked() && history.wasRevoked(row.hash()))
                .forEach(row -> service.revokeUnasked(row.token()));
        register(own.admin(), Role.ADMIN, true);
        register(own.agent(), Role.AGENT, agentTokenReplaces || history.hadAnotherAgentToken(own.agent()));
    }

    /** For after {@link #registerBoth} has committed, so that a start which fails leaves the replacement to the next. */
    void noteRegistered() {
        if (!agentTokenReplaces) {
            history.noteAgentToken(own.agent());
        }
    }

    /**
     * @param replaces whether a new value means that the one before it must stop working
     */
    void register(String hash, Role role, boolean replaces) {
        String name = Choices.word(role);
        List<Row> all = rows.load(List.of(hash));
        Optional<Row> stored =
                all.stream().filter(row -> row.hash().equals(hash)).findFirst();
        if (history.wasRevoked(hash)
                || stored.filter(row -> row.revoked() || row.token().role() != role)
                        .isPresent()) {
            LOG.infof(
                    "This server's %s token does not work as one, since it was revoked, replaced or made for another role."
                            + " For a new one, change its variable or delete its line in tokens.env.",
                    name);
            return;
        }
        // A second agent token beside the usual one may be the one that the fleet uses.
        boolean isUsual = stored.filter(row -> row.token().name().equals(name)).isPresent();
        boolean revokes = replaces && (role == Role.ADMIN || !isUsual);
        all.stream()
                .filter(row -> !row.revoked() && !row.hash().equals(hash))
                .map(Row::token)
                .filter(token -> token.name().equals(name))
                .forEach(previous -> displace(previous, revokes));
        stored.map(Row::token)
                .ifPresentOrElse(
                        token -> takeBack(token, name),
                        () -> rows.add(hash, Token.of(name, role, null, null, clock.instant(), null)));
    }

    /** One from a backup is left to an admin, since a new machine has new tokens without anybody asking for that. */
    private void displace(Token previous, boolean revokes) {
        if (previous.createdBy() == null && !previous.unconfirmed() && revokes) {
            service.revokeUnasked(previous);
            LOG.infof("This server has a new %s token, so the one before it is now revoked.", previous.name());
            return;
        }
        String name = unusedName(previous.name() + "-previous");
        rows.rename(previous.id(), name);
        if (previous.createdBy() == null) {
            // What it made stays under the name "admin", which stands for each of the server's own admin tokens.
            rows.suspend(previous.id());
        } else {
            rows.renameAsAuthor(previous, name);
        }
        LOG.infof("The database had another token named %s, which is now named %s.", previous.name(), name);
    }

    private void takeBack(Token token, String name) {
        if (token.createdBy() == null && !token.name().equals(name)) {
            rows.rename(token.id(), name);
            rows.renameAsAuthor(token, name);
        }
        rows.confirm(token.id(), clock.instant());
    }

    private String unusedName(String wanted) {
        Set<String> taken = rows.unrevoked().stream().map(Token::name).collect(Collectors.toSet());
        return IntStream.rangeClosed(1, taken.size() + 1)
                .mapToObj(number -> number == 1 ? wanted : wanted + "-" + number)
                .filter(name -> !taken.contains(name))
                .findFirst()
                .orElseThrow();
    }
}
