package dev.fusebox.mesh;

import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The requests that an endpoint's name stands for, where the name is one that an HTTP or gRPC adapter gives.
 *
 * @param name what follows the dependency in the name of an endpoint with such requests
 * @param uri a match of one kind: exact, prefix or regex
 */
record Operation(String name, @Nullable String method, Map<String, String> uri) {
    /** No policy can hold this character, so a name that ends in it matches only prefixes. */
    private static final String ANYTHING = "\0";

    static final Operation ANY = new Operation(ANYTHING, null, Map.of());

    /** A mesh takes the first rule that matches. */
    static final Comparator<Operation> NARROWEST_FIRST = Comparator.comparing((Operation one) -> one.uri.isEmpty())
            .thenComparing(Operation::pathOrder)
            .thenComparing(one -> one.name.endsWith(ANYTHING))
            .thenComparing(one -> -one.name.length())
            .thenComparing(Operation::name);

    // A path is ASCII, so these sort after all its characters.
    private static final String VARIABLE_ORDER = "\u0100";
    private static final String END_ORDER = "\u0101";
    private static final String PREFIX_ORDER = "\u0102";

    private static final Pattern VARIABLE = Pattern.compile("\\{[\\w.-]+}");
    private static final Pattern HTTP = Pattern.compile("(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|TRACE)"
            + "(?: (/(?:[\\w/.~%:@!$&'()+,;=-]|" + VARIABLE + ")*)?)?");
    private static final Pattern GRPC = Pattern.compile("([A-Za-z]\\w*\\.)+[A-Z]\\w*/\\w*");
    private static final Pattern SPECIAL = Pattern.compile("[.$()+]");

    /** Empty for a name that only the caller's code knows, such as {@code payments/charge}. */
    static Optional<Operation> of(String endpoint) {
        int slash = endpoint.indexOf('/');
        String pattern = slash < 0 ? "*" : endpoint.substring(slash + 1);
        if (pattern.equals("*")) {
            return Optional.of(ANY);
        }
        boolean prefix = pattern.endsWith("*");
        String start = prefix ? pattern.substring(0, pattern.length() - 1) : pattern;
        String name = prefix ? start + ANYTHING : start;
        Matcher http = HTTP.matcher(start);
        if (http.matches()) {
            String path = http.group(2);
            return Optional.of(new Operation(name, http.group(1), path == null ? Map.of() : uri(path, prefix)));
        }
        return GRPC.matcher(start).matches()
                ? Optional.of(new Operation(name, null, uri("/" + start, prefix)))
                : Optional.empty();
    }

    /** Whether every such request is safe to repeat. */
    boolean onlyReads() {
        return "GET".equals(method) || "HEAD".equals(method);
    }

    /** Equal for two that a mesh cannot tell apart. */
    String requests() {
        return method + " " + uri;
    }

    /** Where two paths first differ, text sorts before a variable, that before the path's end, and that before a {@code *}. */
    private String pathOrder() {
        if (uri.isEmpty()) {
            return "";
        }
        String path = method == null ? "/" + name : name.substring(name.indexOf('/'));
        return VARIABLE.matcher(path).replaceAll(VARIABLE_ORDER).replace(ANYTHING, PREFIX_ORDER) + END_ORDER;
    }

    private static Map<String, String> uri(String path, boolean prefix) {
        if (!VARIABLE.matcher(path).find()) {
            return Map.of(prefix ? "prefix" : "exact", path);
        }
        String regex = Stream.of(VARIABLE.split(path, -1))
                .map(literal -> SPECIAL.matcher(literal).replaceAll("\\\\$0"))
                .collect(Collectors.joining("[^/]+"));
        return Map.of("regex", prefix ? regex + ".*" : regex);
    }
}
