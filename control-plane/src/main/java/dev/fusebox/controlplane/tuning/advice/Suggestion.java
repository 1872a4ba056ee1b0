package dev.fusebox.controlplane.tuning.advice;

import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** A whole policy for some traffic, with the reason for each number. */
@Schema(description = "A whole policy for some traffic, with the reason for each number.")
public record Suggestion(@Schema(ref = "Policy") Map<String, Object> policy, List<Reason> reasons) {
    public record Reason(String field, String value, String reason) {}
}
