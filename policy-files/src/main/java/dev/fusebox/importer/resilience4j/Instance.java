package dev.fusebox.importer.resilience4j;

import dev.fusebox.importer.settings.Draft;
import dev.fusebox.importer.settings.Notes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** All that the modules have under one name. */
record Instance(Draft draft, Map<Resilience4jModule, Inheritance.Resolved> parts, Nesting nesting, Notes notes) {
    static final String TIMEOUT_EXCEPTION = "java.util.concurrent.TimeoutException";

    boolean has(Resilience4jModule part) {
        return parts.containsKey(part);
    }

    Block values(Resilience4jModule part) {
        return Objects.requireNonNull(parts.get(part)).values();
    }

    WaitFunction waits(Resilience4jModule part) {
        return Objects.requireNonNull(parts.get(part)).waits();
    }

    void note(String sentence) {
        notes.about(draft.endpoint(), sentence);
    }

    /** Whether a list of classes takes in one of these, which are a class and its parents below Exception. */
    static boolean covers(List<String> list, String... classes) {
        return Stream.concat(Stream.of(classes), Stream.of("java.lang.Exception", "java.lang.Throwable"))
                .anyMatch(list::contains);
    }
}
