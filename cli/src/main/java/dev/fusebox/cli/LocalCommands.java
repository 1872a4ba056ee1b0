package dev.fusebox.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The help of the commands that the launcher script hands to another program, so that signals reach that program itself. */
final class LocalCommands {
    private static final String DATABASE = """
              FUSEBOX_DATA_DIR           The embedded Postgres and the tokens (~/.fusebox/data)
              FUSEBOX_DB_URL             Your own Postgres, with FUSEBOX_DB_USER and FUSEBOX_DB_PASSWORD\
            """;

    private abstract static class Launched extends Action {
        @Override
        Exit run() {
            throw new CliException(Exit.USAGE, "Run " + spec.name() + " through the fusebox script, and not this jar.");
        }
    }

    @Command(
            name = "demo",
            description = "Run a control plane and a small shop whose circuits open and close.",
            footer = "%nIt listens on FUSEBOX_PORT, 7071 by default, and keeps nothing.")
    static final class Demo extends Launched {}

    @Command(
            name = "serve",
            description = "Run the control plane.",
            footer = {
                "%nEnvironment:",
                "  FUSEBOX_HOST               Where to listen (127.0.0.1)",
                "  FUSEBOX_PORT               For the dashboard, the API and the agents (7070)",
                DATABASE,
                "  FUSEBOX_ENVIRONMENT        A label on every page, such as production",
                "  FUSEBOX_ADMIN_TOKEN        With FUSEBOX_AGENT_TOKEN: 32 characters or more (made at first start)",
                "  FUSEBOX_OIDC_ISSUER        With the other FUSEBOX_OIDC_* in docs/operations/access.md: single sign-on",
                "  FUSEBOX_APPROVAL           fleet-wide: a policy change for every service needs a second person (off)",
                "  FUSEBOX_TLS_CERT           With FUSEBOX_TLS_KEY: PEM files, to serve TLS in place of plain HTTP",
                "  FUSEBOX_TRUSTED_PROXIES    Addresses or ranges whose X-Forwarded-* headers count (none)",
                "  FUSEBOX_KEEP_TRANSITIONS   How long the timeline keeps transitions (30d)",
                "  FUSEBOX_KEEP_TRAFFIC       How long traffic counters are kept (8d)",
                "  FUSEBOX_DRAIN_TIME         After SIGTERM, the time over which agents are sent elsewhere (10s)"
            })
    static final class Serve extends Launched {}

    @Command(
            name = "backup",
            description = "Copy the database to a new file, whether or not the control plane is running.",
            footer = {"%nEnvironment:", DATABASE})
    static final class Backup extends Launched {
        @Parameters(paramLabel = "FILE", description = "It must not exist yet.")
        @Nullable
        String file;
    }

    @Command(
            name = "restore",
            description = "Load a backup into an empty database.",
            footer = {"%nEnvironment:", DATABASE})
    static final class Restore extends Launched {
        @Parameters(paramLabel = "FILE", description = "What backup wrote.")
        @Nullable
        String file;
    }

    private LocalCommands() {}
}
