package dev.fusebox.internal.policy;

import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.ScopeNames;
import dev.fusebox.internal.format.Shape;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.format.Values;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The top level of a policy. */
public final class PolicyFields {
    private static final Pattern NAME_FORM = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]*");

    public static final Field<String> NAME =
            Field.required("name", Texts.NAME, "Letters, digits, dots, dashes and underscores.");
    public static final Field<String> ENDPOINT = Field.required(
            "endpoint", ScopeNames.ENDPOINT, "An exact endpoint, or a prefix ending in *. * alone matches all.");
    public static final Field<String> SERVICE =
            Field.optional("service", ScopeNames.EXACT, "Only this caller. Leave it out for every service.");
    public static final Field<String> DESCRIPTION =
            Field.optional("description", Texts.prose(2000), "What this policy is for.");
    public static final Field<String> OWNER =
            Field.optional("owner", Texts.NAME, "The team that answers for these calls.");
    public static final Field<String> RUNBOOK =
            Field.optional("runbook", Texts.LINK, "An http or https link for whoever is on call.");
    public static final Field<Values> TIMEOUT =
            Field.optional("timeout", TimeoutFields.SHAPE, "Ends calls that take too long.");
    public static final Field<Values> BREAKER =
            Field.optional("breaker", BreakerFields.SHAPE, "Stops calling a dependency that keeps failing.");
    public static final Field<Values> RETRY =
            Field.optional("retry", RetryFields.SHAPE, "Repeats failed calls that code has marked idempotent.");
    public static final Field<Values> HEDGE = Field.optional(
            "hedge", HedgeFields.SHAPE, "Gives a slow call a second attempt beside the first, where code allows it.");
    public static final Field<Values> RATE_LIMIT =
            Field.optional("rateLimit", RateLimitFields.SHAPE, "Limits how many attempts start in a span of time.");
    public static final Field<Values> BULKHEAD =
            Field.optional("bulkhead", BulkheadFields.SHAPE, "Limits how many calls run at once.");

    /** The names of the fields that say which policy it is, and where it applies. */
    public static final Set<String> IDENTITY = Set.of(NAME.name(), ENDPOINT.name(), SERVICE.name());

    /** The one list of the sections. All other code goes through it. */
    public static final List<Field<Values>> SECTIONS = List.of(TIMEOUT, BREAKER, RETRY, HEDGE, RATE_LIMIT, BULKHEAD);

    public static final Shape SHAPE = new Shape(
            PolicyFields::check,
            Stream.concat(Stream.of(NAME, ENDPOINT, SERVICE, DESCRIPTION, OWNER, RUNBOOK), SECTIONS.stream())
                    .toArray(Field<?>[]::new));

    public static final Shape SAVED = SHAPE.asSaved();

    private PolicyFields() {}

    /** Whether the policy, as plain data, has this section and does not switch it off. */
    public static boolean isOn(Map<String, ?> policy, String section) {
        return policy.get(section) instanceof Map<?, ?> fields
                && !Boolean.FALSE.equals(fields.get(SectionFields.ENABLED.name()));
    }

    private static void check(Values policy) {
        if (!NAME_FORM.matcher(policy.get(NAME)).matches()) {
            throw NAME.invalid("must start with a letter or digit and hold only letters, digits, dots, dashes and"
                    + " underscores, not " + Texts.quote(policy.get(NAME)));
        }
    }
}
