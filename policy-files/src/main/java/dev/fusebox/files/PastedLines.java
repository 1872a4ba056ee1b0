package dev.fusebox.files;

import java.util.Locale;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The lines that a chat or a wiki has changed. YAML either reads them as text or complains of a later line. Inside a text of
 * several lines they are harmless, so one is a fault only where a key or a value starts on it, or the file does not parse.
 */
final class PastedLines {
    private static final Pattern FENCE = Pattern.compile(" *(```|~~~)");

    /** In the indentation, after a list's dash, or after a key's colon. */
    private static final Pattern ODD_SPACE = Pattern.compile("[ -]*+(?:[\\w.\"'\\[\\]-]++:)?([\\p{Zs}\\u200B&&[^ ]])");

    private final SourceFile file;
    private final NavigableMap<Integer, String> causes = new TreeMap<>();

    PastedLines(SourceFile file) {
        this.file = file;
    }

    void note(int number, String line) {
        Matcher space = ODD_SPACE.matcher(line);
        if (FENCE.matcher(line).lookingAt()) {
            causes.put(number, "this line is a code fence from Markdown, and no part of the YAML; remove both fences");
        } else if (space.lookingAt()) {
            int character = space.group(1).charAt(0);
            String name = Character.getName(character).toLowerCase(Locale.ROOT);
            causes.put(
                    number,
                    "this line has a pasted %s (U+%04X) where YAML takes only a plain space; type it again"
                            .formatted(name, character));
        }
    }

    /** A key or a value starts on this line. */
    void check(int number) {
        String cause = causes.get(number);
        if (cause != null) {
            throw file.fault(number, cause);
        }
    }

    /** For a parser that has read a key on the first of these lines, and failed on the last. */
    Optional<FileException> causeAfter(int lastRead, int failed) {
        return Optional.ofNullable(causes.higherEntry(lastRead))
                .filter(first -> first.getKey() <= failed)
                .map(first -> file.fault(first.getKey(), first.getValue()));
    }
}
