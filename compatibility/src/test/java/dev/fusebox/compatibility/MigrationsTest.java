package dev.fusebox.compatibility;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MigrationsTest {
    @Test
    void noMigrationIsEditedOrRemoved() throws IOException, NoSuchAlgorithmException {
        List<String> facts = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of("../db/src/main/resources/db/migration"))) {
            for (Path file : files.toList()) {
                byte[] digest = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file));
                facts.add(file.getFileName() + " has the SHA-256 "
                        + HexFormat.of().formatHex(digest));
            }
        }
        // Postgres cannot open a data directory of another major version.
        Pattern.compile("<postgres.version>(\\d+)")
                .matcher(Files.readString(Path.of("../pom.xml")))
                .results()
                .forEach(major -> facts.add("The embedded Postgres is version " + major.group(1)));

        Baseline.of("migrations").check(facts.stream());
    }
}
