package dev.fusebox.importer.settings;

import dev.fusebox.files.SourceFile;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Tokens such as {@code @project.version@}, which Maven replaces when it builds a Spring application. */
final class MavenTokens {
    private static final Pattern TOKEN = Pattern.compile("@[\\w.-]++@");

    /** From the private use area. YAML lets no plain value start with an at sign. */
    private static final char STAND_IN = '\uE040';

    private MavenTokens() {}

    /** The same file, as valid YAML. {@link #restore} gives each key and value back as it was written. */
    static SourceFile hide(SourceFile file) {
        return new SourceFile(
                file.name(),
                TOKEN.matcher(file.text()).replaceAll(token -> token.group().replace('@', STAND_IN)));
    }

    static String restore(String text) {
        return text.replace(STAND_IN, '@');
    }

    static Optional<String> firstIn(String text) {
        return TOKEN.matcher(text).results().map(MatchResult::group).findFirst();
    }
}
