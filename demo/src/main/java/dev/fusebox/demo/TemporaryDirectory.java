package dev.fusebox.demo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A temporary directory that goes when the demo ends. */
final class TemporaryDirectory implements AutoCloseable {
    private final Path root;

    TemporaryDirectory() throws IOException {
        root = Files.createTempDirectory("fusebox-demo-");
    }

    Path resolve(String name) {
        return root.resolve(name);
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
