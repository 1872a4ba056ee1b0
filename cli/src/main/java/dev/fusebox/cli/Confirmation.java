package dev.fusebox.cli;

import java.io.Console;
import java.util.List;
import picocli.CommandLine.Option;

/** The option that accepts a dangerous change, and the question that a person at a terminal gets without it. */
final class Confirmation {
    @Option(
            names = {"-y", "--yes"},
            description = "Go ahead even if the change is dangerous, without being asked.")
    boolean given;

    /** Returns if they want it all the same. */
    @SuppressWarnings("SystemConsoleNull") // One with no terminal reads the end of its input, which is a no.
    void ask(List<String> risks, Action command) {
        risks.forEach(command::say);
        Console terminal = System.console();
        String answer = terminal == null ? null : terminal.readLine("Go ahead? [y/N] ");
        if (answer == null || !answer.strip().matches("(?i)y(es)?")) {
            throw new CliException(Exit.UNCONFIRMED, "Nothing was saved. To go ahead, run this again with --yes.");
        }
    }
}
