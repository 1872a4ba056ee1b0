package dev.fusebox.internal.format;

import java.util.regex.Pattern;

/** The value types that say where a policy, an override or a reset applies. They refuse a name that cannot match. */
public final class ScopeNames {
    /** An HTTP endpoint is named after its template, in which a variable may have a regular expression. */
    private static final Pattern PATH_VARIABLE = Pattern.compile("\\{[^{}]*\\w[^{}]*}");

    private static final ValueType<String> VISIBLE = new CheckedType<>(Texts.NAME, InvisibleCharacters::refuseInside);

    /** An exact endpoint, or a prefix ending in {@code *}. */
    public static final ValueType<String> ENDPOINT = new CheckedType<>(VISIBLE, ScopeNames::checkEndpoint);

    /** One service or instance. */
    public static final ValueType<String> EXACT = new CheckedType<>(VISIBLE, ScopeNames::checkExact);

    private ScopeNames() {}

    private static void checkEndpoint(String field, String endpoint) {
        String literal = PATH_VARIABLE.matcher(endpoint).replaceAll("{}");
        int star = literal.indexOf('*');
        if (star >= 0 && star < literal.length() - 1) {
            throw new InvalidFieldException(
                    field,
                    "may have * only at its end, so " + Texts.quote(endpoint)
                            + " would match nothing; give an exact endpoint, or a prefix such as payments/*");
        }
    }

    private static void checkExact(String field, String name) {
        if (name.contains("*")) {
            throw new InvalidFieldException(
                    field, "must be one exact name, not " + Texts.quote(name) + "; leave it out to match all");
        }
    }
}
