package dev.fusebox.controlplane.reporting.notification;

import dev.fusebox.controlplane.platform.api.RequestBodies;
import dev.fusebox.controlplane.platform.api.RequestSchema;
import dev.fusebox.controlplane.platform.api.TeamNames;
import dev.fusebox.controlplane.reporting.notification.Message.MessageType;
import dev.fusebox.controlplane.reporting.notification.Target.Format;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.format.Shape;
import dev.fusebox.internal.format.SimpleType;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.format.ValueType;
import dev.fusebox.internal.format.Values;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What an admin writes to add a target. */
final class TargetFields {
    private static final String PAGERDUTY_EVENTS = "https://events.pagerduty.com/v2/enqueue";
    private static final String ALERTS_PATH = "/api/v2/alerts";

    private static final ValueType<MessageType> TYPE = Choices.of(MessageType.class);
    private static final ValueType<List<String>> TYPE_LIST = new SimpleType<>(
            Map.of("type", "array", "items", TYPE.schema()),
            (field, written) -> Texts.names(MessageType.values().length).read(field, written).stream()
                    .map(word -> Choices.word(TYPE.read(field, word)))
                    .toList());

    static final Field<String> NAME = Field.required("name", Texts.NAME, "");
    static final Field<String> URL = Field.optional("url", Texts.LINK, "Required, except for pagerduty.");
    static final Field<Format> FORMAT =
            Field.defaulting("format", Choices.of(Format.class), "json", "json by default.");
    static final Field<String> DASHBOARD_URL =
            Field.optional("dashboardUrl", Texts.LINK, "With it, each message links to the page that it concerns.");
    static final Field<List<String>> SERVICES = Field.optional(
            "services",
            TeamNames.SERVICES,
            "It is told of the calls that these make, and of those to its dependencies.");
    static final Field<List<String>> DEPENDENCIES = Field.optional(
            "dependencies", TeamNames.DEPENDENCIES, "With neither these nor services, it is told of all calls.");
    static final Field<List<String>> TYPES =
            Field.optional("types", TYPE_LIST, "The only types of message that it gets.");
    static final Field<String> ROUTING_KEY = Field.optional(
            "routingKey",
            secret("[!-~]{32}", "must be the 32 characters of an Events API v2 integration key"),
            "For pagerduty: the integration key. It is never shown.");
    static final Field<String> AUTHORIZATION = Field.optional(
            "authorization",
            secret("[A-Za-z]{1,32} [!-~]{1,8000}", "must be a scheme and its credentials, such as Bearer TOKEN"),
            "For alertmanager: the Authorization header, if it needs one. It is never shown.");

    @RequestSchema("TargetRequest")
    static final Shape SHAPE = new Shape(
            TargetFields::check,
            NAME,
            URL,
            FORMAT,
            DASHBOARD_URL,
            SERVICES,
            DEPENDENCIES,
            TYPES,
            ROUTING_KEY,
            AUTHORIZATION);

    private TargetFields() {}

    /** Where its messages are posted. */
    static URI address(Values request) {
        Format format = request.get(FORMAT);
        if (format != Format.PAGERDUTY && !request.has(URL)) {
            throw URL.invalid("is required");
        }
        String url = request.find(URL).orElse(PAGERDUTY_EVENTS);
        if (format != Format.ALERTMANAGER) {
            return URI.create(url);
        }
        if (url.contains("?") || url.contains("#")) {
            throw URL.invalid("must be Alertmanager's own address, with no ? or #");
        }
        String base = url.replaceAll("/+$", "");
        return URI.create(base.endsWith(ALERTS_PATH) ? base : base + ALERTS_PATH);
    }

    static Optional<String> credential(Values request) {
        return request.find(ROUTING_KEY).or(() -> request.find(AUTHORIZATION));
    }

    private static void check(Values request) {
        Format format = request.get(FORMAT);
        URI url = address(request);
        if (url.getHost() == null || url.getPort() > 65_535) {
            throw URL.invalid("must have a host of letters, digits, dots and dashes, and a port up to 65535");
        }
        if (url.getUserInfo() != null) {
            throw URL.invalid("must not hold a user or a password; "
                    + (format == Format.ALERTMANAGER ? "give them as authorization" : "check the signature instead"));
        }
        if (request.has(ROUTING_KEY) != (format == Format.PAGERDUTY)) {
            throw ROUTING_KEY.invalid(
                    format == Format.PAGERDUTY ? "is required for pagerduty" : "is only for pagerduty");
        }
        if (request.has(AUTHORIZATION) && format != Format.ALERTMANAGER) {
            throw AUTHORIZATION.invalid("is only for alertmanager");
        }
        if (format.pages()) {
            request.find(TYPES).ifPresent(TargetFields::checkPagingTypes);
        }
    }

    private static void checkPagingTypes(List<String> types) {
        List<String> opening = types.stream()
                .filter(type -> !type.equals(Choices.word(MessageType.CIRCUIT_RECOVERED)))
                .toList();
        List<String> able =
                List.of(Choices.word(MessageType.CIRCUIT_OPENED), Choices.word(MessageType.CIRCUIT_FAILING));
        if (opening.isEmpty() || !able.containsAll(opening)) {
            throw TYPES.invalid(
                    "must be circuit-opened, circuit-failing or both, since nothing else opens an incident");
        }
    }

    /** No complaint quotes it. A line break that came with a paste is dropped. */
    private static ValueType<String> secret(String form, String complaint) {
        return new SimpleType<>(RequestBodies.TEXT.schema(), (field, written) -> {
            String text = RequestBodies.TEXT.read(field, written).strip();
            if (!text.matches(form)) {
                throw new InvalidFieldException(field, complaint);
            }
            return text;
        });
    }
}
