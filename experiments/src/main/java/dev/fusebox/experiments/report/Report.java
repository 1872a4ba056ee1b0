package dev.fusebox.experiments.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** The result of one experiment. */
public record Report(Table<?> table, Plot plot, List<Claim> claims) {

    public boolean holds() {
        return claims.stream().allMatch(Claim::holds);
    }

    public String markdown() {
        String verdicts = claims.stream().map(Claim::markdown).collect(Collectors.joining());
        return "# " + plot.title() + "\n\n" + table.markdown() + "\n" + verdicts;
    }

    /** Writes the Markdown and the plot, and returns their files. */
    public List<Path> write(Path directory, String name) throws IOException {
        Files.createDirectories(directory);
        return List.of(
                Files.writeString(directory.resolve(name + ".md"), markdown()),
                Files.writeString(directory.resolve(name + ".svg"), Charts.svg(plot)));
    }
}
