package dev.fusebox.internal.policy;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The port in an endpoint named {@code host:port/operation}. A pattern that leaves the port out matches every port. */
public final class Ports {
    /** The start of a name with a port. Group 1 is the host. Java and Postgres read it alike. */
    public static final String REGEX = "^([^/]+):[0-9]{1,5}/";

    private static final Pattern NAME = Pattern.compile(REGEX);
    private static final Pattern PREFIX_ENDING_IN_PORT = Pattern.compile("([^/]+):[0-9]{0,5}\\*");

    private Ports() {}

    /** The names that an endpoint is matched by: its own and, if that has a port, the same without it. */
    public static List<String> namesOf(String endpoint) {
        String portless = without(endpoint);
        return portless.equals(endpoint) ? List.of(endpoint) : List.of(endpoint, portless);
    }

    /** The name as it is, if it has no port. */
    public static String without(String endpoint) {
        return endpoint.indexOf(':') < 0 ? endpoint : NAME.matcher(endpoint).replaceFirst("$1/");
    }

    /** A dependency's name without its port, if it has one. */
    public static String hostOf(String dependency) {
        Matcher name = NAME.matcher(dependency + "/");
        return name.matches() ? name.group(1) : dependency;
    }

    /** Unlike a name, a pattern can end within the port: {@code host:80*} without it is {@code host/*}. */
    static String patternWithout(String pattern) {
        if (pattern.indexOf(':') < 0) {
            return pattern;
        }
        Matcher ending = PREFIX_ENDING_IN_PORT.matcher(pattern);
        return ending.matches() ? ending.group(1) + "/*" : without(pattern);
    }
}
