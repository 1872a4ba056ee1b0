package dev.fusebox.importer.settings;

import dev.fusebox.files.SourceFile;
import dev.fusebox.internal.format.Texts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.util.PlaceholderResolutionException;
import org.springframework.util.PropertyPlaceholderHelper;
import org.springframework.util.StringUtils;

/** Fills placeholders from the files' own keys, or else from their defaults. The environment is never read. */
final class Placeholders {
    private static final PropertyPlaceholderHelper SPRING = new PropertyPlaceholderHelper("${", "}", ":", '\\', false);
    private static final int MAX_IN_A_VALUE = 100;

    private final Map<String, Setting> keys = new HashMap<>();
    private long characters;

    /** Later ones win. */
    void add(List<Setting> settings) {
        settings.forEach(setting -> keys.put(SpringEnvironment.relaxed(setting.key()), setting));
    }

    Optional<Setting> find(String key) {
        return Optional.ofNullable(keys.get(SpringEnvironment.relaxed(key)));
    }

    /** False if one cannot be filled, which leaves the key out. */
    boolean fill(Setting setting) {
        AtomicInteger count = new AtomicInteger();
        try {
            setting.resolve(value -> SPRING.replacePlaceholders(
                    charged(value, setting, count),
                    name -> find(name)
                            .map(other -> charged(other.text(), setting, count))
                            .orElse(null)));
            Optional<String> token = MavenTokens.firstIn(setting.key() + " " + setting.text());
            token.ifPresent(found -> setting.leaveOut("Maven replaces " + Texts.quote(found)
                    + " when it builds, so write the value, or import the file from target/classes."));
            return token.isEmpty();
        } catch (PlaceholderResolutionException e) {
            setting.leaveOut(Texts.clean(String.valueOf(e.getMessage()), 200)
                    + ". The import reads no environment, so write the value, or give the placeholder a default.");
            return false;
        }
    }

    private String charged(String text, Setting setting, AtomicInteger count) {
        characters += text.length();
        if (count.addAndGet(StringUtils.countOccurrencesOf(text, "${")) > MAX_IN_A_VALUE
                || characters > 2L * SourceFile.MAX_BYTES) {
            throw setting.invalid("expands past the limit of 100 placeholders in a value, or 16 MB in all");
        }
        return text;
    }
}
