package dev.fusebox.cli.reply;

import java.util.List;

/** A mesh's resources, and what became of each field. */
public record MeshExportResult(
        String yaml, int resources, List<String> unmapped, List<MeshFinding> findings, List<String> notes) {
    public record MeshFinding(String field, String outcome, String reason, List<String> policies) {}
}
