package dev.fusebox.cli;

import dev.fusebox.cli.reply.MeshExportResult;
import java.util.ArrayList;
import java.util.List;

/** The report of a mesh export, for a person. What needs attention comes last, where a terminal still shows it. */
final class MeshReport {
    private static final int MOST_NAMED = 20;

    private MeshReport() {}

    static List<String> lines(MeshExportResult export, String targetWord) {
        List<String> lines = new ArrayList<>();
        addFindings(lines, export, "carried-over", "Carried over");
        addFindings(lines, export, "approximated", "Approximated");
        addFindings(lines, export, "left-out", "Left out");
        lines.add("Notes");
        export.notes().forEach(note -> lines.add("  - " + note));
        if (!export.unmapped().isEmpty()) {
            lines.add("  - These dependencies have no " + targetWord + ": " + names(export.unmapped())
                    + ". Give each one with --" + targetWord + " or --hosts.");
        }
        return lines;
    }

    private static void addFindings(List<String> lines, MeshExportResult export, String outcome, String heading) {
        List<MeshExportResult.MeshFinding> findings = export.findings().stream()
                .filter(finding -> finding.outcome().equals(outcome))
                .toList();
        if (!findings.isEmpty()) {
            lines.add(heading + " (" + findings.size() + ")");
            for (MeshExportResult.MeshFinding finding : findings) {
                lines.add("  " + finding.field() + " of " + names(finding.policies()));
                lines.add("      " + finding.reason());
            }
            lines.add("");
        }
    }

    private static String names(List<String> all) {
        return all.size() <= MOST_NAMED
                ? String.join(", ", all)
                : String.join(", ", all.subList(0, MOST_NAMED)) + " and "
                        + Action.count(all.size() - MOST_NAMED, "other", "others") + " (--output json has all)";
    }
}
