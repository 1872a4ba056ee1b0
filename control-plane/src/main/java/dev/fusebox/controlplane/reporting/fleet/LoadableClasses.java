package dev.fusebox.controlplane.reporting.fleet;

import dev.fusebox.protocol.Wire;
import dev.fusebox.protocol.v1.ExceptionClasses;
import java.util.List;

/** Which of the exception classes in its policies an agent can load. Of a name that is in neither list, nothing is known. */
public record LoadableClasses(List<String> found, List<String> missing) {

    static LoadableClasses of(ExceptionClasses message) {
        return new LoadableClasses(storable(message.getFoundList()), storable(message.getMissingList()));
    }

    int size() {
        return found.size() + missing.size();
    }

    private static List<String> storable(List<String> names) {
        return names.stream()
                .limit(Wire.MAX_EXCEPTION_CLASSES)
                .map(ReportConverter::text)
                .toList();
    }
}
