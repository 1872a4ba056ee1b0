package dev.fusebox.cli;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.List;
import java.util.function.Supplier;

/** What the API answered: as the command line reads it, and whole, for scripts. */
record Reply<T>(T value, Supplier<JsonNode> whole) {
    /** A server of another release may send more fields, or fewer lists. A mesh export is one very long text. */
    private static final JsonMapper READER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .withConfigOverride(
                    List.class, lists -> lists.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .build();

    private interface Reading<T> {
        T run() throws JsonProcessingException;
    }

    /** A reply may have megabytes, so it is made into a tree only if a script asks for it. */
    static <T> Reply<T> of(String text, Class<T> type) {
        return new Reply<>(read(() -> READER.readValue(text, type)), () -> read(() -> READER.readTree(text)));
    }

    static <T> Reply<T> of(JsonNode json, Class<T> type) {
        return new Reply<>(read(() -> READER.treeToValue(json, type)), () -> json);
    }

    @JsonValue
    JsonNode json() {
        return whole.get();
    }

    private static <T> T read(Reading<T> reading) {
        try {
            return reading.run();
        } catch (JsonProcessingException e) {
            throw new CliException(
                    Exit.UNAVAILABLE, "The reply is not what a control plane gives: " + e.getOriginalMessage());
        }
    }

    static <T> List<T> values(List<Reply<T>> replies) {
        return replies.stream().map(Reply::value).toList();
    }
}
