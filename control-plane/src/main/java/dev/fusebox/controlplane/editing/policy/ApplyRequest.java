package dev.fusebox.controlplane.editing.policy;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.platform.api.RequestBodies;
import dev.fusebox.controlplane.platform.api.RequestSchema;
import dev.fusebox.files.DistinctPolicies;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.format.Shape;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.format.Values;
import dev.fusebox.internal.policy.PolicyFields;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Many policies, to be saved together. */
record ApplyRequest(
        List<Policy> items,
        boolean prune,
        @Nullable String service,
        boolean overwrite,
        boolean byHand,
        @Nullable String planId) {
    private static final Field<String> PLAN_ID = Field.optional(
            "planId",
            Texts.NAME,
            "The planId of a diff. If the apply would now do anything else, it is a 409 with the new plan.");
    private static final Field<Boolean> PRUNE =
            Field.defaulting("prune", Choices.FLAG, false, "Delete the policies that are not among the items.");
    private static final Field<Boolean> OVERWRITE = Field.defaulting(
            "overwrite", Choices.FLAG, false, "Replace edits that were made by hand, which are otherwise a 409.");
    private static final Field<Boolean> BY_HAND = Field.defaulting(
            "byHand",
            Choices.FLAG,
            false,
            "Save them as an edit by hand, which a later apply will point out. It implies overwrite.");
    private static final Field<List<Map<?, ?>>> ITEMS = Field.required("items", RequestBodies.objects("Policy"), "");
    private static final Field<String> SERVICE = Field.optional(
            "service",
            PolicyFields.SERVICE.type(),
            "Every item must be for this service, and only its policies are pruned.");

    @RequestSchema("ApplyRequest")
    private static final Shape SHAPE = new Shape(request -> {}, ITEMS, PRUNE, SERVICE, OVERWRITE, BY_HAND, PLAN_ID);

    static ApplyRequest read(InputStream body) {
        Values request = SHAPE.read(RequestBodies.object(body));
        Optional<String> service = request.find(SERVICE);
        List<Map<?, ?>> items = request.get(ITEMS);
        DistinctPolicies policies = new DistinctPolicies();
        for (int index = 0; index < items.size(); index++) {
            String place = "items[" + index + "]";
            try {
                Policy policy = DistinctPolicies.read(items.get(index));
                if (service.isPresent() && !policy.service().equals(service)) {
                    throw PolicyFields.SERVICE.invalid(
                            "of " + policy.name() + " must be " + service.get() + ", to which this is limited");
                }
                policies.add(policy, place);
            } catch (InvalidFieldException e) {
                throw e.inside(place);
            }
        }
        if (items.isEmpty() && request.get(PRUNE) && service.isEmpty()) {
            throw PRUNE.invalid("with no policy at all would delete every one; delete them by service or by name");
        }
        return new ApplyRequest(
                policies.list(),
                request.get(PRUNE),
                service.orElse(null),
                request.get(OVERWRITE),
                request.get(BY_HAND),
                request.find(PLAN_ID).orElse(null));
    }

    boolean covers(Policy policy) {
        return service == null || policy.service().equals(Optional.of(service));
    }
}
