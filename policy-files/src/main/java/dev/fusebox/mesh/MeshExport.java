package dev.fusebox.mesh;

import dev.fusebox.importer.settings.Outcome;
import java.util.List;

/**
 * The resources, and what became of the policies.
 *
 * @param yaml one document for each resource. The same policies and request always give the same text
 * @param unmapped the dependencies whose policies were left out for want of a host or a route
 */
public record MeshExport(
        String yaml, int resources, List<String> unmapped, List<Finding> findings, List<String> notes) {

    /** What became of one field, in all the policies where the same became of it. */
    public record Finding(String field, Outcome outcome, String reason, List<String> policies) {}
}
