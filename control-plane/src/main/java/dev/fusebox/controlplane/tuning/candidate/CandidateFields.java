package dev.fusebox.controlplane.tuning.candidate;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.Policy;
import dev.fusebox.controlplane.platform.api.ProblemException;
import dev.fusebox.controlplane.platform.api.RequestBodies;
import dev.fusebox.controlplane.platform.api.RequestSchema;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.format.Numbers;
import dev.fusebox.internal.format.Shape;
import dev.fusebox.internal.format.SimpleType;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.format.ValueType;
import dev.fusebox.internal.format.Values;
import dev.fusebox.internal.policy.CandidateMode;
import jakarta.ws.rs.core.Response.Status;
import java.util.Map;
import java.util.TreeMap;

/** What an operator writes to start or change a candidate. */
final class CandidateFields {
    private static final int MAX_LABELS = 20;
    private static final ValueType<Map<String, String>> NAMES_AND_VALUES = new SimpleType<>(
            Map.of("type", "object", "additionalProperties", Texts.NAME.schema()), (field, written) -> {
                if (!(written instanceof Map<?, ?> given) || given.size() > MAX_LABELS) {
                    throw new InvalidFieldException(field, "must be an object with up to " + MAX_LABELS + " labels");
                }
                Map<String, String> labels = new TreeMap<>();
                given.forEach((name, value) -> {
                    if (value == null || "".equals(value)) {
                        throw new InvalidFieldException(
                                field,
                                "must each be a name and a value, as in zone=east, and " + Texts.quote(name)
                                        + " has no value");
                    }
                    labels.put(Texts.NAME.read(field, name), Texts.NAME.read(field, value));
                });
                return labels;
            });

    private static final ValueType<Integer> VERSION =
            new SimpleType<>(Map.of("type", "integer", "format", "int64"), Numbers.whole(0, Integer.MAX_VALUE)::read);

    static final Field<CandidateMode> MODE = Field.required("mode", Choices.of(CandidateMode.class), "");
    static final Field<Policy> POLICY = Field.required("policy", RequestBodies.POLICY, "");
    static final Field<Double> PERCENT = Field.optional("percent", Numbers.percent(0.01, 100), "");
    static final Field<Map<String, String>> LABELS = Field.optional("labels", NAMES_AND_VALUES, "");
    static final Field<Boolean> AUTO_ABORT = Field.optional(
            "autoAbort", Choices.FLAG, "Abort the canary by itself if it is clearly worse than the rest.");
    static final Field<Integer> BASED_ON = Field.optional(
            "basedOn",
            VERSION,
            "The saved version that the draft was made from, or 0 for a new policy. Another gets 412.");

    @RequestSchema("CandidateRequest")
    static final Shape START =
            new Shape(CandidateFields::checkStart, MODE, POLICY, PERCENT, LABELS, AUTO_ABORT, BASED_ON);

    @RequestSchema("CandidateChange")
    static final Shape CHANGE = new Shape(change -> {}, PERCENT, LABELS, AUTO_ABORT);

    private CandidateFields() {}

    static boolean namesAnAudience(Values request) {
        return request.has(PERCENT) || !request.find(LABELS).orElse(Map.of()).isEmpty();
    }

    static void checkAudience(Values request) {
        if (!namesAnAudience(request)) {
            throw PERCENT.invalid("or labels must say which instances run the canary");
        }
    }

    /** The fields of a request that say who runs a canary, as they were written. */
    static Map<String, Object> audience(Values request) {
        Map<String, Object> fields = new TreeMap<>(request.written());
        fields.keySet().retainAll(CHANGE.fields().stream().map(Field::name).toList());
        return fields;
    }

    /** For a draft whose name no policy has. */
    static void checkNewPolicy(Values request) {
        String name = request.get(POLICY).name();
        if (request.find(BASED_ON).orElse(0) > 0) {
            throw new ProblemException(Status.NOT_FOUND, "There is no policy named " + name + ".");
        }
        if (request.get(MODE) == CandidateMode.SHADOW) {
            throw new ProblemException(
                    Status.NOT_FOUND,
                    "There is no policy named " + name
                            + " to shadow. Start a new policy as a canary, or save it with observeOnly.");
        }
        if (name.equals(RequestBodies.UNNAMED)) {
            throw new InvalidFieldException("policy.name", "is needed for a new policy, and cannot be " + name);
        }
    }

    private static void checkStart(Values request) {
        if (request.get(MODE) == CandidateMode.CANARY) {
            checkAudience(request);
        } else if (namesAnAudience(request) || request.find(AUTO_ABORT).orElse(false)) {
            throw MODE.invalid(
                    "must be canary for percent, labels or autoAbort; a shadow runs everywhere and can do no harm");
        } else if (request.get(POLICY).breaker().filter(BreakerPolicy::enabled).isEmpty()) {
            throw new InvalidFieldException(
                    "policy.breaker", "is needed, since a shadow runs only the breaker; try the rest as a canary");
        }
    }
}
