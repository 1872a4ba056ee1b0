package dev.fusebox.internal.agent;

import dev.fusebox.Policy;
import dev.fusebox.files.FileException;
import dev.fusebox.files.PolicyFiles;
import dev.fusebox.files.SourceFile;
import dev.fusebox.internal.policy.Scope;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * A policy file that is shipped with the service.
 *
 * @param setting the builder method or variable that named it, for messages
 */
record DefaultsFile(String setting, String name, Content content) {
    interface Content {
        InputStream open() throws IOException;
    }

    static DefaultsFile at(String setting, Path path) {
        return new DefaultsFile(setting, path.toString(), () -> Files.newInputStream(path));
    }

    static DefaultsFile at(String setting, URL url) {
        return new DefaultsFile(setting, url.toString(), url::openStream);
    }

    /** Checks the whole file, and gives the service's policies one at a time. */
    void read(String service, Consumer<Policy> action) {
        try {
            PolicyFiles.forEach(new SourceFile(name, text()), policy -> {
                if (Scope.of(policy).reachesService(service)) {
                    action.accept(policy);
                }
            });
        } catch (FileException e) {
            throw new IllegalArgumentException(setting + " is not a valid policy file:\n" + e.getMessage(), e);
        }
    }

    private String text() {
        try (InputStream stream = content.open()) {
            byte[] bytes = stream.readNBytes(SourceFile.MAX_BYTES + 1);
            if (bytes.length > SourceFile.MAX_BYTES) {
                throw new IllegalArgumentException(setting + " " + name + " is larger than the limit of 8 MB");
            }
            return new String(bytes, StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new IllegalArgumentException(setting + " " + name + " cannot be read: " + e, e);
        }
    }
}
