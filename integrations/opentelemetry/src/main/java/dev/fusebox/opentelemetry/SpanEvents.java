package dev.fusebox.opentelemetry;

import dev.fusebox.spi.CallEvent;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import java.util.Locale;

/** The names and attributes of the events. Users search for them, so they are kept like any other public name. */
final class SpanEvents {
    private static final AttributeKey<String> ENDPOINT = AttributeKey.stringKey("fusebox.endpoint");
    private static final AttributeKey<String> POLICY = AttributeKey.stringKey("fusebox.policy.name");
    private static final AttributeKey<Long> VERSION = AttributeKey.longKey("fusebox.policy.version");
    private static final AttributeKey<Long> ATTEMPT = AttributeKey.longKey("fusebox.attempt");
    private static final AttributeKey<String> REASON = AttributeKey.stringKey("fusebox.rejection.reason");
    private static final AttributeKey<Double> DELAY = AttributeKey.doubleKey("fusebox.delay_ms");
    private static final AttributeKey<Double> TIMEOUT = AttributeKey.doubleKey("fusebox.timeout_ms");
    private static final AttributeKey<String> OVERRIDE = AttributeKey.stringKey("fusebox.override.id");
    private static final AttributeKey<String> ACTION = AttributeKey.stringKey("fusebox.override.action");
    private static final AttributeKey<Boolean> DRILL = AttributeKey.booleanKey("fusebox.drill");
    private static final AttributeKey<String> ERROR_TYPE = AttributeKey.stringKey("error.type");

    private SpanEvents() {}

    static String name(CallEvent event) {
        return switch (event.kind()) {
            case REJECTION -> "fusebox.rejection";
            case RETRY -> "fusebox.retry";
            case HEDGE -> "fusebox.hedge";
            case HEDGE_WIN -> "fusebox.hedge_win";
            case TIMEOUT -> "fusebox.timeout";
            case FALLBACK -> "fusebox.fallback";
            case INJECTED_DELAY, INJECTED_FAILURE -> "fusebox.drill";
        };
    }

    /** An exception's message is left out, since it may hold a user's data. */
    static Attributes attributes(CallEvent event) {
        AttributesBuilder attributes = Attributes.builder().put(ENDPOINT, event.endpoint());
        event.policy().ifPresent(name -> attributes.put(POLICY, name).put(VERSION, event.policyVersion()));
        event.attempt().ifPresent(number -> attributes.put(ATTEMPT, (long) number));
        event.rejection()
                .ifPresent(reason -> attributes.put(
                        REASON, reason.name().toLowerCase(Locale.ROOT).replace('_', '-')));
        event.duration()
                .ifPresent(duration -> attributes.put(
                        event.kind() == CallEvent.Kind.TIMEOUT ? TIMEOUT : DELAY, duration.toNanos() / 1e6));
        event.cause()
                .ifPresent(cause -> attributes.put(ERROR_TYPE, cause.getClass().getName()));
        event.overrideId().ifPresent(id -> attributes.put(OVERRIDE, id).put(ACTION, action(event)));
        if (event.drill()) {
            attributes.put(DRILL, true);
        }
        return attributes.build();
    }

    private static String action(CallEvent event) {
        return switch (event.kind()) {
            case INJECTED_DELAY -> "inject-delay";
            case INJECTED_FAILURE -> "inject-failure";
            default -> "force-open";
        };
    }
}
