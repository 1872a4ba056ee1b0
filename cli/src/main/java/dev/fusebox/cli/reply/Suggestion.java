package dev.fusebox.cli.reply;

import java.util.List;
import java.util.Map;

/** A whole policy, with the reason for each number. */
public record Suggestion(Map<String, Object> policy, List<Reason> reasons) {
    public record Reason(String field, String reason) {}
}
