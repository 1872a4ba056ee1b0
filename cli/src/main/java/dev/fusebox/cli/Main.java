package dev.fusebox.cli;

import dev.fusebox.files.FileException;
import dev.fusebox.internal.format.InvalidFieldException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code fusebox} program. Results go to standard output, and all messages to standard error. */
@Command(
        name = "fusebox",
        description = "Circuit breakers, retries, timeouts, rate limits and bulkheads for a fleet, from a terminal.",
        synopsisSubcommandLabel = "COMMAND",
        versionProvider = Main.Version.class,
        subcommands = {
            LocalCommands.Demo.class,
            LocalCommands.Serve.class,
            LocalCommands.Backup.class,
            LocalCommands.Restore.class,
            StatusCommand.class,
            CircuitsCommand.class,
            AgentsCommand.class,
            EventsCommand.class,
            OverridesCommand.class,
            OverrideCommand.ForceOpen.class,
            OverrideCommand.ForceClose.class,
            OverrideCommand.NoRetries.class,
            OverrideCommand.InjectFailure.class,
            OverrideCommand.InjectDelay.class,
            DrillsCommand.class,
            EndDrillsCommand.class,
            ReleaseCommand.class,
            ResetCommand.class,
            PolicyCommand.class,
            ExportCommand.class,
            ValidateCommand.class,
            DiffCommand.class,
            ApplyCommand.class,
            ImportCommand.class,
            CheckCommand.class,
            SuggestCommand.class,
            ReplayCommand.class,
            CandidateCommand.class,
            ChangeCommand.class,
            TokenCommand.class,
            TargetCommand.class,
            SignInCommand.class,
            SchemaCommand.class,
            CompletionCommand.class,
            HelpCommand.class
        },
        footer = {
            "%nEnvironment:",
            "  FUSEBOX_URL       The control plane. By default, the one that serve runs here",
            "  FUSEBOX_TOKEN     A token. For a local one, its admin token by default",
            "  FUSEBOX_CA_FILE   A PEM file of the authorities to trust for https",
            "%nExamples:",
            "  fusebox status",
            "  fusebox force-open 'payments/*' --reason 'Provider outage' --wait",
            "  fusebox help apply"
        })
public final class Main {
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"fusebox " + Main.class.getPackage().getImplementationVersion()};
        }
    }

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    final Map<String, String> environment;
    final InputStream in;

    Main(Map<String, String> environment, InputStream in) {
        this.environment = environment;
        this.in = in;
    }

    public static void main(String... args) {
        System.exit(new Main(System.getenv(), System.in)
                .commandLine(writer(FileDescriptor.out), writer(FileDescriptor.err))
                .execute(args));
    }

    CommandLine commandLine(PrintWriter out, PrintWriter err) {
        CommandLine program = new CommandLine(this)
                .setOut(out)
                .setErr(err)
                // A reason may start with an @.
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100)
                .setParameterExceptionHandler(Main::misused)
                .setExecutionStrategy(Main::runUnlessGarbled)
                .setExecutionExceptionHandler(Main::failed);
        Map<String, String> codes = new LinkedHashMap<>();
        Stream.of(Exit.values()).forEach(exit -> codes.put(String.valueOf(exit.code), exit.meaning));
        program.getCommandSpec()
                .usageMessage()
                .exitCodeListHeading("%nExit codes:%n")
                .exitCodeList(codes);
        return program;
    }

    /** Java puts U+FFFD for the bytes of an argument that the locale's encoding cannot read. */
    private static int runUnlessGarbled(CommandLine.ParseResult parsed) {
        if (parsed.originalArgs().stream().anyMatch(argument -> argument.contains("\uFFFD"))) {
            throw new CommandLine.ParameterException(
                    parsed.commandSpec().commandLine(),
                    "An argument is not valid text in this locale's encoding, so nothing was done. Set LC_ALL to an"
                            + " installed UTF-8 locale; locale -a lists them.");
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    private static int misused(CommandLine.ParameterException mistake, String[] args) {
        CommandLine command = mistake.getCommandLine();
        PrintWriter err = command.getErr();
        err.println(mistake.getMessage());
        if (String.valueOf(mistake.getMessage()).startsWith("Missing required subcommand")) {
            command.usage(err);
        } else {
            CommandLine.UnmatchedArgumentException.printSuggestions(mistake, err);
            err.println("See " + command.getCommandSpec().qualifiedName() + " --help.");
        }
        return Exit.USAGE.code;
    }

    private static int failed(Exception failure, CommandLine command, CommandLine.ParseResult parsed) throws Exception {
        if (!(failure instanceof CliException
                || failure instanceof FileException
                || failure instanceof InvalidFieldException)) {
            throw failure;
        }
        String.valueOf(failure.getMessage())
                .lines()
                .forEach(line -> command.getErr().println(Table.printable(line)));
        return failure instanceof CliException known ? known.exit.code : Exit.REFUSED.code;
    }

    /** UTF-8 whatever the locale, or an export would lose its accents. */
    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), true, StandardCharsets.UTF_8);
    }
}
