package dev.fusebox.cli.reply;

import com.fasterxml.jackson.annotation.JsonCreator;
import java.util.Map;
import java.util.Objects;

/** A policy's own fields, with what the server adds. They are kept as they came, since the server may know more of them. */
public record SavedPolicy(Map<String, Object> fields) {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public SavedPolicy {}

    /** Empty if it is absent. */
    public String text(String field) {
        return Objects.toString(fields.get(field), "");
    }
}
