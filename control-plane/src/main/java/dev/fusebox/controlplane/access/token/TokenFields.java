package dev.fusebox.controlplane.access.token;

import dev.fusebox.controlplane.platform.api.RequestSchema;
import dev.fusebox.controlplane.platform.api.TeamNames;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.Shape;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.format.Values;
import java.time.Duration;
import java.util.List;

/** What an admin writes to make a token. */
final class TokenFields {
    static final Field<String> NAME = Field.required("name", Texts.NAME, "The author of what is done with it.");
    static final Field<Role> ROLE = Field.required("role", Choices.of(Role.class), "What it may do.");
    static final Field<List<String>> SERVICES = Field.optional(
            "services",
            TeamNames.SERVICES,
            "For an operator or an agent: the only services that it may change or report for.");
    static final Field<List<String>> DEPENDENCIES = Field.optional(
            "dependencies",
            TeamNames.DEPENDENCIES,
            "For an operator: it may override any calls to these, and write their policies that name no service.");
    static final Field<Duration> TTL = Field.defaulting(
            "ttl",
            Durations.POSITIVE_OR_UNLIMITED,
            "unlimited",
            "How long until it expires. It is unlimited by default.");

    @RequestSchema("TokenRequest")
    static final Shape SHAPE = new Shape(TokenFields::check, NAME, ROLE, SERVICES, DEPENDENCIES, TTL);

    private TokenFields() {}

    private static void check(Values request) {
        // With no "@" and no space, a token cannot pass for a person in the audit trail.
        if (!request.get(NAME).matches("[A-Za-z0-9][A-Za-z0-9._-]*")) {
            throw NAME.invalid("must start with a letter or digit, and may also hold dots, dashes and underscores");
        }
        Role role = request.get(ROLE);
        if (request.has(SERVICES) && role != Role.OPERATOR && role != Role.AGENT) {
            throw SERVICES.invalid("can limit only an operator or an agent token");
        }
        if (request.has(DEPENDENCIES) && role != Role.OPERATOR) {
            throw DEPENDENCIES.invalid("can limit only an operator token");
        }
    }
}
