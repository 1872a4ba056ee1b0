package dev.fusebox.cli;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.List;

/** What the API answered: as the command line reads it, and whole, for scripts. */
record Reply<T>(T value, @JsonValue JsonNode json) {
    /** A server of another release may send more fields, or fewer lists. */
    private static final JsonMapper READER = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .withConfigOverride(
                    List.class, lists -> lists.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .build();

    static <T> Reply<T> of(JsonNode json, Class<T> type) {
        try {
            return new Reply<>(READER.treeToValue(json, type), json);
        } catch (JsonProcessingException e) {
            throw new CliException(
                    Exit.UNAVAILABLE, "The reply is not what a control plane gives: " + e.getOriginalMessage());
        }
    }

    static <T> List<T> values(List<Reply<T>> replies) {
        return replies.stream().map(Reply::value).toList();
    }
}
