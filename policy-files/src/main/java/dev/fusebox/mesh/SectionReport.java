package dev.fusebox.mesh;

import dev.fusebox.importer.settings.Outcome;
import dev.fusebox.internal.format.Field;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The part of a {@link Report} that is about one section of one policy. */
final class SectionReport {
    private final Report report;
    private final String policy;
    private final String section;
    private final Map<?, ?> written;
    private @Nullable String reasonForTheRest;

    SectionReport(Report report, String policy, String section, Map<?, ?> written) {
        this.report = report;
        this.policy = policy;
        this.section = section;
        this.written = written;
    }

    void carried(Field<?> field, String reason) {
        add(field, Outcome.CARRIED_OVER, reason);
    }

    /** For a field whose default is not worth a line. */
    void carriedIfWritten(Field<?> field, String reason) {
        if (written.containsKey(field.name())) {
            carried(field, reason);
        }
    }

    void approximated(Field<?> field, String reason) {
        add(field, Outcome.APPROXIMATED, reason);
    }

    void leftOut(Field<?> field, String reason) {
        add(field, Outcome.LEFT_OUT, reason);
    }

    /** Gives the duration as a mesh takes it. It is carried over, unless that has changed it. */
    String duration(Field<?> field, Duration duration, String reason) {
        if (MeshDurations.isExact(duration)) {
            carried(field, reason);
        } else {
            approximated(field, reason + " It is rounded to whole milliseconds, from 1 ms to 365 days.");
        }
        return MeshDurations.format(duration);
    }

    /** One reason for all the fields that get none of their own. */
    void leaveOutTheRest(String reason) {
        reasonForTheRest = reason;
    }

    Optional<String> reasonForTheRest() {
        return Optional.ofNullable(reasonForTheRest);
    }

    private void add(Field<?> field, Outcome outcome, String reason) {
        report.add(policy, section + "." + field.name(), outcome, reason);
    }
}
