package dev.fusebox.internal.policy;

/** The dependency that an endpoint belongs to. */
public final class Dependencies {
    private Dependencies() {}

    /** The endpoint's text before its first slash, or all of it if it has none. */
    public static String of(String endpoint) {
        int slash = endpoint.indexOf('/');
        return slash < 0 ? endpoint : endpoint.substring(0, slash);
    }
}
