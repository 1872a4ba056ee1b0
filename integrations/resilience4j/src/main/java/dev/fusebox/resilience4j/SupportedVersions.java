package dev.fusebox.resilience4j;

import io.github.resilience4j.core.Registry;
import java.util.Arrays;

/** Refuses a Resilience4j whose decorators have other methods than those that this library stands in for. */
final class SupportedVersions {
    private SupportedVersions() {}

    /** A jar that is merged into another loses its version, so an old one is told by a method that came with 2.2. */
    static void check() {
        String version = Registry.class.getPackage().getImplementationVersion();
        boolean recent = Arrays.stream(Registry.class.getMethods())
                .anyMatch(method -> method.getName().equals("removeConfiguration"));
        if (!recent || (version != null && !version.startsWith("2.") && isOwnJar())) {
            throw new IllegalStateException(
                    "fusebox-resilience4j needs Resilience4j 2.2.0 or a later 2.x, but this application has "
                            + (version == null ? "an older one" : version)
                            + ". Set the version of io.github.resilience4j:resilience4j-bom, or remove fusebox-resilience4j.");
        }
    }

    private static boolean isOwnJar() {
        String title = Registry.class.getPackage().getImplementationTitle();
        return title != null && title.contains("resilience4j");
    }
}
