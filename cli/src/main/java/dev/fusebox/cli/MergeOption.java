package dev.fusebox.cli;

import dev.fusebox.Policy;
import dev.fusebox.files.PolicyFiles;
import dev.fusebox.files.SourceFile;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Option;

/** The option that lets one set of policy files serve several environments. */
final class MergeOption {
    @Option(
            names = "--merge",
            description = "Where paths have a policy of the same name, a later path's fields replace an earlier one's.")
    boolean given;

    /** One for each path. Without the option, all the files are one layer. */
    List<List<SourceFile>> layers(List<Path> paths, InputStream standardInput) {
        return given ? Sources.readLayers(paths, standardInput) : List.of(Sources.read(paths, true, standardInput));
    }

    List<Policy> policies(List<List<SourceFile>> layers) {
        return given ? PolicyFiles.readMerged(layers) : PolicyFiles.read(layers.get(0));
    }
}
