package dev.fusebox.cli;

import dev.fusebox.files.FileException;
import dev.fusebox.files.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "validate",
        description = "Check policy files, with no control plane.",
        footer = {"%nExample:", "  fusebox validate policies/"})
@SuppressWarnings("NullAway.Init")
final class ValidateCommand extends Action {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "Policy files, folders of them, or - for standard input.")
    List<Path> paths;

    @Mixin
    MergeOption merge;

    @Mixin
    Output output;

    @Override
    Exit run() {
        List<List<SourceFile>> layers = merge.layers(paths, program().in);
        int files = layers.stream().mapToInt(List::size).sum();
        try {
            int policies = merge.policies(layers).size();
            output.print(Map.of("faults", List.of()), out());
            say("Valid: " + count(policies, "policy", "policies") + " in " + count(files, "file.", "files."));
            return Exit.OK;
        } catch (FileException e) {
            output.print(Map.of("faults", e.faults()), out());
            throw e;
        }
    }
}
