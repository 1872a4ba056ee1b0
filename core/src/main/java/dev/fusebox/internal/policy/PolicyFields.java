package dev.fusebox.internal.policy;

import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.ScopeNames;
import dev.fusebox.internal.format.Shape;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.format.Values;
import java.util.List;
import java.util.regex.Pattern;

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
    public static final Field<String> RUNBOOK =
            Field.optional("runbook", Texts.LINK, "An http or https link for whoever is on call.");
    public static final Field<Values> TIMEOUT =
            Field.optional("timeout", TimeoutFields.SHAPE, "Ends calls that take too long.");
    public static final Field<Values> BREAKER =
            Field.optional("breaker", BreakerFields.SHAPE, "Stops calling a dependency that keeps failing.");
    public static final Field<Values> RETRY =
            Field.optional("retry", RetryFields.SHAPE, "Repeats failed calls that code has marked idempotent.");
    public static final Field<Values> BULKHEAD =
            Field.optional("bulkhead", BulkheadFields.SHAPE, "Limits how many calls run at once.");

    public static final List<Field<Values>> SECTIONS = List.of(TIMEOUT, BREAKER, RETRY, BULKHEAD);

    public static final Shape SHAPE = new Shape(
            PolicyFields::check, NAME, ENDPOINT, SERVICE, DESCRIPTION, RUNBOOK, TIMEOUT, BREAKER, RETRY, BULKHEAD);

    public static final Shape SAVED = SHAPE.asSaved();

    private PolicyFields() {}

    private static void check(Values policy) {
        if (!NAME_FORM.matcher(policy.get(NAME)).matches()) {
            throw NAME.invalid("must start with a letter or digit and hold only letters, digits, dots, dashes and"
                    + " underscores, not " + Texts.quote(policy.get(NAME)));
        }
    }
}
