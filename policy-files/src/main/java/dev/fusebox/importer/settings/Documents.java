package dev.fusebox.importer.settings;

import dev.fusebox.files.FileException;
import dev.fusebox.files.SourceFile;
import dev.fusebox.files.Tree;
import dev.fusebox.files.YamlReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.env.OriginTrackedMapPropertySource;
import org.springframework.boot.env.PropertiesPropertySourceLoader;
import org.springframework.boot.origin.OriginTrackedValue;
import org.springframework.boot.origin.TextResourceOrigin;
import org.springframework.core.env.PropertySource;
import org.springframework.core.io.ByteArrayResource;

/** Flattens files into keys as Spring does. */
public final class Documents {
    static final int MAX_KEY = 1000;
    private static final int MAX_KEYS = 200_000;
    private static final Pattern INDEX = Pattern.compile("\\[\\d+]$");

    private record Flat(
            int line, List<String> values, @Nullable Number number) {}

    private final SourceFile file;
    private final YamlNumbers numbers = new YamlNumbers();
    private final Map<String, Flat> keys = new LinkedHashMap<>();

    private Documents(SourceFile file) {
        this.file = file;
    }

    /** The keys of each document. A name that does not end in .properties means YAML, of which JSON is a part. */
    public static List<List<Setting>> of(SourceFile file) {
        Documents reader = new Documents(file);
        List<List<Setting>> documents = file.hasExtension("properties")
                ? reader.loadProperties().stream().map(reader::properties).toList()
                : YamlReader.documents(MavenTokens.hide(file)).stream()
                        .map(reader::yaml)
                        .toList();
        if (documents.stream().mapToInt(List::size).sum() > MAX_KEYS) {
            throw reader.tooMany(0);
        }
        return documents;
    }

    private List<Setting> yaml(Tree document) {
        if (!(document instanceof Tree.Mapping)) {
            throw file.fault(
                    document.line(),
                    "this is not a YAML mapping; if these are properties, the file's name must end in .properties");
        }
        flatten("", document);
        return take();
    }

    private void flatten(String key, Tree tree) {
        if (key.length() > MAX_KEY) {
            throw tooLong(tree.line());
        }
        if (tree instanceof Tree.Mapping mapping && !mapping.entries().isEmpty()) {
            mapping.entries()
                    .forEach((name, value) ->
                            flatten(key.isEmpty() || name.startsWith("[") ? key + name : key + "." + name, value));
        } else if (tree instanceof Tree.Sequence list && !list.items().isEmpty()) {
            keys.remove(key);
            for (int index = 0; index < list.items().size(); index++) {
                flatten(key + "[" + index + "]", list.items().get(index));
            }
        } else if (tree instanceof Tree.Scalar scalar) {
            put(
                    MavenTokens.restore(key),
                    tree.line(),
                    MavenTokens.restore(Objects.requireNonNullElse(scalar.text(), "")),
                    numbers.read(scalar).orElse(null));
        } else {
            put(MavenTokens.restore(key), tree.line(), "", null);
        }
    }

    private List<PropertySource<?>> loadProperties() {
        // The loader reads ISO 8859-1, and escapes for the rest.
        String escaped = Pattern.compile("[^\\x00-\\xFF]")
                .matcher(file.text())
                .replaceAll(wide -> wide.group()
                        .chars()
                        .mapToObj(unit -> "\\\\u" + HexFormat.of().toHexDigits((char) unit))
                        .collect(Collectors.joining()));
        try {
            return new PropertiesPropertySourceLoader()
                    .load("file", new ByteArrayResource(escaped.getBytes(StandardCharsets.ISO_8859_1)) {
                        @Override
                        public String getFilename() {
                            return "file.properties";
                        }
                    });
        } catch (IOException | IllegalStateException e) {
            throw file.fault(0, "is not a valid properties file: " + e.getMessage());
        }
    }

    private List<Setting> properties(PropertySource<?> document) {
        ((OriginTrackedMapPropertySource) document).getSource().forEach((key, tracked) -> {
            OriginTrackedValue value = (OriginTrackedValue) tracked;
            put(key, ((TextResourceOrigin) value.getOrigin()).getLocation().getLine() + 1, value.toString(), null);
        });
        return take();
    }

    /** The items of a list make one key. */
    private void put(String key, int line, String value, @Nullable Number number) {
        if (key.length() > MAX_KEY) {
            throw tooLong(line);
        }
        Matcher index = INDEX.matcher(key);
        if (index.find()) {
            keys.computeIfAbsent(key.substring(0, index.start()), list -> new Flat(line, new ArrayList<>(), null))
                    .values()
                    .add(value);
        } else {
            keys.put(key, new Flat(line, new ArrayList<>(List.of(value)), number));
        }
        if (keys.size() > MAX_KEYS) {
            throw tooMany(line);
        }
    }

    private List<Setting> take() {
        List<Setting> settings = new ArrayList<>();
        keys.forEach((key, flat) -> settings.add(new Setting(file, flat.line(), key, flat.values(), flat.number())));
        keys.clear();
        return settings;
    }

    private FileException tooLong(int line) {
        return file.fault(line, "this key is longer than the limit of 1,000 characters");
    }

    private FileException tooMany(int line) {
        return file.fault(line, "the file has more keys than the limit of 200,000");
    }
}
