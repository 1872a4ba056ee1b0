package dev.fusebox.controlplane.platform.api;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.fusebox.Policy;
import dev.fusebox.files.DistinctPolicies;
import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.format.SimpleType;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.format.ValueType;
import dev.fusebox.internal.policy.PolicyFields;
import jakarta.ws.rs.core.Response.Status;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads request bodies as plain JSON data, for core to validate, whatever content type they came with. */
public final class RequestBodies {
    /** The name of a draft that came with none. */
    public static final String UNNAMED = "draft";

    /** A policy as a GET gave it, or a draft of one, which needs no name. */
    public static final ValueType<Policy> POLICY = new SimpleType<>(Map.of("$ref", "Policy"), (field, written) -> {
        if (!(written instanceof Map<?, ?> fields)) {
            throw new InvalidFieldException(field, "must be a policy");
        }
        try {
            return draft(fields);
        } catch (InvalidFieldException e) {
            throw e.inside(field);
        }
    });

    /** Text of any length, with any characters. */
    public static final ValueType<String> TEXT = new SimpleType<>(Map.of("type", "string"), (field, written) -> {
        if (written instanceof String text) {
            return text;
        }
        throw new InvalidFieldException(field, "must be text");
    });

    /** Twice the limit of policies, so that a list which is a little too long gets that limit's own message. */
    private static final int MAX_ENTRIES = 20_000;

    private static final int MAX_VALUES = 1_000_000;
    private static final int MAX_DEPTH = 20;

    private static final ObjectReader READER = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build()
            .readerFor(Object.class);

    private RequestBodies() {}

    /** A list of objects, which are left for the caller to read. The API describes each with the schema of this name. */
    public static ValueType<List<Map<?, ?>>> objects(String schema) {
        return new SimpleType<>(Map.of("type", "array", "items", Map.of("$ref", schema)), (field, written) -> {
            if (written instanceof List<?> items && items.stream().allMatch(Map.class::isInstance)) {
                return items.stream().<Map<?, ?>>map(item -> (Map<?, ?>) item).toList();
            }
            throw new InvalidFieldException(field, "must be a list of objects");
        });
    }

    /** An empty body is an empty object. */
    public static Map<String, Object> object(InputStream stream) {
        try {
            return object(stream.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Policy draft(Map<?, ?> fields) {
        Map<Object, Object> named = new LinkedHashMap<>(fields);
        named.putIfAbsent(PolicyFields.NAME.name(), UNNAMED);
        return DistinctPolicies.read(named);
    }

    private static Map<String, Object> object(byte[] body) {
        Map<String, Object> fields = new LinkedHashMap<>();
        if (body.length == 0) {
            return fields;
        }
        if (!(parse(body) instanceof Map<?, ?> object)) {
            throw new ProblemException(Status.BAD_REQUEST, "The request body must be a JSON object.");
        }
        object.forEach((name, value) -> fields.put(name.toString(), value));
        return fields;
    }

    /** Goes through the text once and keeps nothing, since parsed JSON can take twenty times its size. */
    private static void checkCounts(byte[] body) throws IOException {
        try (JsonParser parser = READER.createParser(body)) {
            int values = 0;
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                JsonStreamContext place = parser.getParsingContext();
                if (place.getEntryCount() > MAX_ENTRIES) {
                    throw tooMany(NumberWording.number(MAX_ENTRIES) + " entries in one list or object");
                }
                if (place.getNestingDepth() > MAX_DEPTH) {
                    throw tooMany(MAX_DEPTH + " levels of nesting");
                }
                if ((token.isScalarValue() || token.isStructStart()) && ++values > MAX_VALUES) {
                    throw tooMany(NumberWording.number(MAX_VALUES) + " values");
                }
            }
        }
    }

    private static ProblemException tooMany(String limit) {
        return new ProblemException(
                Status.REQUEST_ENTITY_TOO_LARGE, "The request body has more than the limit of " + limit + ".");
    }

    private static @Nullable Object parse(byte[] body) {
        try {
            checkCounts(body);
            return READER.readValue(body);
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String where = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            throw new ProblemException(
                    Status.BAD_REQUEST,
                    "The request body is not valid JSON" + where + ": " + Texts.clean(e.getOriginalMessage(), 200));
        } catch (IOException e) {
            throw new ProblemException(
                    Status.BAD_REQUEST, "The request body is not valid JSON text: " + e.getMessage());
        }
    }
}
