package dev.fusebox.internal.format;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Map;

/** The textual value types, and the rule for what a name may hold. */
public final class Texts {
    public static final int MAX_NAME = 200;

    private static final int MAX_QUOTED = 60;
    private static final int MAX_LINK = 2000;

    /** A name that a person typed. Anything unseen at either end would quietly match nothing, so it is refused. */
    public static final ValueType<String> NAME = new CheckedType<>(
            new SimpleType<>(textSchema(MAX_NAME), Texts::name), InvisibleCharacters::refuseAtTheEnds);

    public static final ValueType<String> LINK = new SimpleType<>(textSchema(MAX_LINK), Texts::link);

    private Texts() {}

    /** A list of one or more names. */
    public static ValueType<List<String>> names(int atMost) {
        return new SimpleType<>(
                Map.of("type", "array", "items", NAME.schema(), "maxItems", atMost), (field, written) -> {
                    if (!(written instanceof List<?> items) || items.isEmpty() || items.size() > atMost) {
                        throw new InvalidFieldException(field, "must be a list of 1 to " + atMost + " names");
                    }
                    return items.stream()
                            .map(item -> NAME.read(field, item == null ? "" : item))
                            .distinct()
                            .toList();
                });
    }

    /** Free text, which may have line breaks and tabs. */
    public static ValueType<String> prose(int maxLength) {
        return new SimpleType<>(textSchema(maxLength), (field, written) -> {
            String text = string(field, written);
            check(field, text.replaceAll("[\\t\\r\\n]", " "), maxLength);
            return text;
        });
    }

    /** Returns the name of an endpoint, service or instance if it is printable, not blank and short enough. */
    public static String checkName(String field, String name) {
        check(field, name, MAX_NAME);
        if (name.isBlank()) {
            throw new InvalidFieldException(field, "must not be empty");
        }
        return name;
    }

    /** Makes any text safe to store and show: cut to length, with unprintable characters replaced. */
    public static String clean(String text, int maxLength) {
        StringBuilder cleaned = new StringBuilder();
        text.codePoints().limit(maxLength).forEach(c -> cleaned.appendCodePoint(printable(c) ? c : '\uFFFD'));
        return cleaned.toString();
    }

    /** Shows a refused value in a message, briefly. */
    public static String quote(Object written) {
        if (written instanceof Map<?, ?>) {
            return "an object";
        }
        if (written instanceof List<?>) {
            return "a list";
        }
        String text = written.toString();
        String shown = clean(text, MAX_QUOTED) + (length(text) > MAX_QUOTED ? "..." : "");
        return written instanceof String ? '"' + shown + '"' : shown;
    }

    private static void check(String field, String text, int maxLength) {
        if (length(text) > maxLength) {
            throw new InvalidFieldException(field, "must be at most " + maxLength + " characters, not " + length(text));
        }
        if (!text.codePoints().allMatch(Texts::printable)) {
            throw new InvalidFieldException(
                    field, "must be printable text, with no control characters: " + quote(text));
        }
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    private static boolean printable(int codePoint) {
        return !Character.isISOControl(codePoint) && Character.getType(codePoint) != Character.SURROGATE;
    }

    private static String string(String field, Object written) {
        if (written instanceof String text) {
            return text;
        }
        throw new InvalidFieldException(field, "must be text, not " + quote(written));
    }

    private static String name(String field, Object written) {
        String name = checkName(field, string(field, written));
        if (!name.strip().equals(name)) {
            throw new InvalidFieldException(field, "must not start or end with a space: " + quote(name));
        }
        return name;
    }

    private static String link(String field, Object written) {
        String text = string(field, written);
        check(field, text, MAX_LINK);
        // A link may hold a secret, so no message quotes it.
        String rule = "must be an http or https link";
        if (!text.matches("(?i)https?://.*")) {
            throw new InvalidFieldException(field, rule + "; start it with https:// or http://");
        }
        try {
            if (new URI(text).getAuthority() != null) {
                return text;
            }
        } catch (URISyntaxException e) {
            if (e.getIndex() >= 0 && e.getIndex() < text.length()) {
                String character = Character.toString(text.codePointAt(e.getIndex()));
                throw new InvalidFieldException(
                        field,
                        text.contains(" ")
                                ? rule + " with no space in it"
                                : rule + ", and goes wrong at " + quote(character) + ", character "
                                        + (e.getIndex() + 1));
            }
        }
        throw new InvalidFieldException(field, rule + " with a host after the //");
    }

    private static Map<String, Object> textSchema(int maxLength) {
        return Map.of("type", "string", "maxLength", maxLength);
    }
}
