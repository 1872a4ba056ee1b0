package dev.fusebox.internal.policy;

import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.Numbers;
import dev.fusebox.internal.format.ScopeNames;
import dev.fusebox.internal.format.Shape;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.format.Values;
import java.time.Duration;

/** What an operator writes to start or change an override, or to reset breakers. */
public final class OverrideFields {
    public static final Field<OverrideAction> ACTION =
            Field.required("action", Choices.of(OverrideAction.class), "What the override does.");
    public static final Field<String> ENDPOINT = PolicyFields.ENDPOINT;
    public static final Field<String> SERVICE = PolicyFields.SERVICE;
    public static final Field<String> INSTANCE =
            Field.optional("instance", ScopeNames.EXACT, "Only this instance. Leave it out for all of them.");
    public static final Field<Double> PERCENT = Field.optional(
            "percent",
            Numbers.percent(0.01, 100),
            "The share of calls that a force-open rejects, or a drill hits. By default, all.");
    public static final Field<Duration> DELAY = Field.optional(
            "delay",
            Durations.between(Duration.ofMillis(1), Duration.ofMinutes(10)),
            "How long inject-delay holds a call back. Required for it.");
    public static final Field<String> REASON =
            Field.required("reason", Texts.prose(1000), "Why, for whoever looks next.");
    public static final Field<Duration> TTL = Field.defaulting(
            "ttl",
            Numbers.orUnlimited(Durations.between(Duration.ofSeconds(1), Durations.LONGEST), Durations.UNLIMITED),
            "30m",
            "How long until it ends by itself.");

    public static final Field<String> OPTIONAL_REASON = Field.optional("reason", REASON.type(), REASON.help());
    public static final Field<Duration> NEW_TTL = Field.optional("ttl", TTL.type(), "How long from now until it ends.");
    public static final Field<Duration> EXTEND_BY =
            Field.optional("extendBy", Durations.POSITIVE, "How much later it is to end.");
    public static final Field<String> NOTE = Field.optional(
            "note", REASON.type(), "Why it is changed, for the timeline. The override keeps its reason.");

    public static final Shape START =
            new Shape(OverrideFields::checkStart, ACTION, ENDPOINT, SERVICE, INSTANCE, PERCENT, DELAY, REASON, TTL);
    public static final Shape CHANGE =
            new Shape(OverrideFields::checkChange, PERCENT, DELAY, OPTIONAL_REASON, NEW_TTL, EXTEND_BY, NOTE);
    public static final Shape RELEASE = new Shape(OverrideFields::checkReason, OPTIONAL_REASON);
    public static final Shape RESET = new Shape(order -> {}, ENDPOINT, SERVICE, INSTANCE, OPTIONAL_REASON);

    private OverrideFields() {}

    public static Scope scope(Values order) {
        return new Scope(
                order.get(ENDPOINT),
                order.find(SERVICE).orElse(null),
                order.find(INSTANCE).orElse(null));
    }

    /** Refuses what an action has no use for, and a drill that would never end. It suits a start and a change. */
    public static void checkFor(OverrideAction action, Values order) {
        if (order.has(PERCENT) && !action.takesPercent()) {
            throw PERCENT.invalid("applies only to force-open and to drills, not to " + Choices.word(action));
        }
        if (order.has(DELAY) && action != OverrideAction.INJECT_DELAY) {
            throw DELAY.invalid("applies only to inject-delay, not to " + Choices.word(action));
        }
        if (action.isDrill()
                && order.find(NEW_TTL).filter(Durations.UNLIMITED::equals).isPresent()) {
            throw TTL.invalid("cannot be unlimited for a drill, which must end by itself");
        }
    }

    private static void checkStart(Values order) {
        checkReason(order);
        checkFor(order.get(ACTION), order);
        if (order.get(ACTION) == OverrideAction.INJECT_DELAY && !order.has(DELAY)) {
            throw DELAY.invalid("is required for inject-delay");
        }
    }

    private static void checkChange(Values change) {
        checkReason(change);
        if (change.has(NEW_TTL) && change.has(EXTEND_BY)) {
            throw EXTEND_BY.invalid("cannot be given together with ttl");
        }
    }

    private static void checkReason(Values order) {
        if (order.find(REASON).filter(String::isBlank).isPresent()) {
            throw REASON.invalid("must not be empty");
        }
    }
}
