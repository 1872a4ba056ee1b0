package dev.fusebox.internal.format;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The value type of a list of exception classes. It refuses a name that cannot match, and loads no class. */
public final class ClassNames {
    private static final int MAX_NAMES = 100;
    private static final Pattern CHARACTERS = Pattern.compile("\\p{javaJavaIdentifierStart}[\\p{L}\\p{N}_$.]*(?<!\\.)");
    private static final Pattern EMPTY_OR_NUMERIC_PART = Pattern.compile("\\.[.\\p{N}]");
    private static final List<String> SUFFIXES = List.of(".class", ".java");

    public static final ValueType<List<String>> LIST = new CheckedType<>(
            new SimpleType<>(
                    Map.of("type", "array", "items", Texts.NAME.schema(), "maxItems", MAX_NAMES), ClassNames::read),
            (field, names) -> names.forEach(name -> checkCanMatch(field, name)));

    private ClassNames() {}

    private static List<String> read(String field, Object written) {
        if (!(written instanceof List<?> names) || names.size() > MAX_NAMES) {
            throw new InvalidFieldException(field, "must be a list of at most " + MAX_NAMES + " class names");
        }
        return names.stream()
                .map(name -> readOne(field, name == null ? "" : name))
                .toList();
    }

    private static String readOne(String field, Object written) {
        if (!(written instanceof String name) || name.length() > Texts.MAX_NAME) {
            throw refusal(field, written, "");
        }
        if (CHARACTERS.matcher(name).matches()) {
            return name;
        }
        InvisibleCharacters.refuseInside(field, name);
        if (name.contains("*")) {
            throw refusal(field, name, "; there are no wildcards, but a class stands for its subclasses too");
        }
        throw refusal(field, name, name.contains(" ") ? "; a class name has no spaces" : "");
    }

    private static void checkCanMatch(String field, String name) {
        InvisibleCharacters.refuseInside(field, name);
        for (String suffix : SUFFIXES) {
            if (name.endsWith(suffix)) {
                throw refusal(field, name, "; leave out the " + suffix);
            }
        }
        if (!name.contains(".")) {
            throw refusal(field, name, "; write its package too");
        }
        if (EMPTY_OR_NUMERIC_PART.matcher(name).find()) {
            throw refusal(field, name, "; each dot must be followed by a name");
        }
    }

    private static InvalidFieldException refusal(String field, Object written, String cause) {
        return new InvalidFieldException(
                field, "must hold class names such as java.io.IOException, not " + Texts.quote(written) + cause);
    }
}
