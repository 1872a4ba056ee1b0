package dev.fusebox.internal.failure;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Sees through the exceptions that only carry another one across a thread, a proxy or a signature. */
public final class Wrappers {
    /** Simple names, since none of the libraries need be there, and shading would rewrite Guava's whole name. */
    private static final Set<String> NAMES = Set.of(
            "CompletionException",
            "ExecutionException",
            "UncheckedExecutionException",
            "UncheckedIOException",
            "UndeclaredThrowableException",
            "InvocationTargetException",
            "ReactiveException");

    /** Causes can form a loop. */
    private static final int MAX_LAYERS = 16;

    private Wrappers() {}

    /** The exception that was wrapped, and then each wrapper from the inside out. Never empty. */
    public static List<Throwable> layers(Throwable thrown) {
        if (!isWrapper(thrown)) {
            return List.of(thrown);
        }
        List<Throwable> layers = new ArrayList<>();
        for (Throwable layer = thrown; layer != null && layers.size() < MAX_LAYERS; layer = layer.getCause()) {
            layers.add(0, layer);
            if (!isWrapper(layer)) {
                break;
            }
        }
        return layers;
    }

    /** The exception and all its causes, outermost first. */
    public static List<Throwable> withCauses(Throwable thrown) {
        if (thrown.getCause() == null) {
            return List.of(thrown);
        }
        List<Throwable> chain = new ArrayList<>();
        for (Throwable cause = thrown; cause != null && chain.size() < MAX_LAYERS; cause = cause.getCause()) {
            chain.add(cause);
        }
        return chain;
    }

    public static Throwable unwrap(Throwable thrown) {
        return layers(thrown).get(0);
    }

    private static boolean isWrapper(Throwable thrown) {
        return NAMES.contains(thrown.getClass().getSimpleName());
    }
}
