package dev.fusebox.spring;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.boot.origin.OriginLookup;
import org.springframework.boot.origin.TextResourceOrigin;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;

/**
 * Finds keys such as {@code breaker: {}}, which Spring Boot 3.5 drops as it loads a YAML file. It keeps an empty list, so its
 * own loader is given the file again with each empty map written as one.
 */
final class EmptyYamlMaps {
    private static final Pattern EMPTY_MAP = Pattern.compile("\\{(?:\\s|#.*\\R)*+}");
    private static final Pattern YAML = Pattern.compile("\\.ya?ml(]|$)");
    private static final Pattern DOCUMENT = Pattern.compile(" \\(document #\\d+\\)$");
    private static final Pattern NAMED_FILE = Pattern.compile("Config resource '(class path resource|file) \\[(.+?)]'");

    private EmptyYamlMaps() {}

    /** The keys that the source's file has and the source lacks, each with no value. None if it cannot be read again. */
    static Map<String, String> droppedFrom(EnumerablePropertySource<?> source) {
        Map<String, String> dropped = new HashMap<>();
        Resource file = fileOf(source).orElse(null);
        if (file == null
                || !YAML.matcher(source.getName() + " " + file.getFilename()).find()
                || file.isOpen()
                || !file.exists()) {
            return dropped;
        }
        try {
            byte[] rewritten = EMPTY_MAP
                    .matcher(file.getContentAsString(ISO_8859_1))
                    .replaceAll("[]")
                    .getBytes(ISO_8859_1);
            String name = DOCUMENT.matcher(source.getName()).replaceFirst("");
            for (PropertySource<?> document :
                    new YamlPropertySourceLoader().load(name, new ByteArrayResource(rewritten))) {
                if (document.getName().equals(source.getName())) {
                    Arrays.stream(((EnumerablePropertySource<?>) document).getPropertyNames())
                            .filter(key -> !source.containsProperty(key) && "".equals(document.getProperty(key)))
                            .forEach(key -> dropped.put(key, ""));
                }
            }
            return dropped;
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + file + " for fusebox.defaults", e);
        }
    }

    /** Each value knows its file. Where none was left, only the source's name does. */
    private static Optional<Resource> fileOf(EnumerablePropertySource<?> source) {
        String[] keys = source.getPropertyNames();
        if (keys.length > 0) {
            return OriginLookup.getOrigin(source, keys[0]) instanceof TextResourceOrigin origin
                    ? Optional.ofNullable(origin.getResource())
                    : Optional.empty();
        }
        Matcher named = NAMED_FILE.matcher(source.getName());
        if (!named.lookingAt()) {
            return Optional.empty();
        }
        String path = Objects.requireNonNull(named.group(2));
        return Optional.of("file".equals(named.group(1)) ? new FileSystemResource(path) : new ClassPathResource(path));
    }
}
