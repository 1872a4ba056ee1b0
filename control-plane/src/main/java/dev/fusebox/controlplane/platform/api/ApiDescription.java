package dev.fusebox.controlplane.platform.api;

import com.google.common.collect.Maps;
import dev.fusebox.internal.format.Shape;
import dev.fusebox.internal.policy.OverrideFields;
import dev.fusebox.internal.policy.PolicyFields;
import io.quarkus.smallrye.openapi.OpenApiFilter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.PathItem;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.parameters.Parameter;
import org.jboss.jandex.AnnotationInstance;
import org.jboss.jandex.ClassInfo;
import org.jboss.jandex.DotName;
import org.jboss.jandex.FieldInfo;
import org.jboss.jandex.IndexView;
import org.jspecify.annotations.Nullable;

/**
 * Completes the OpenAPI description from the code, so that it cannot drift: request bodies from their tables of fields,
 * and what is required from the nullness of each record's components.
 */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD)
public class ApiDescription implements OASFilter {
    private static final DotName NULLABLE = DotName.createSimple(Nullable.class.getName());
    private static final Map<String, Shape> SHAPES = Map.of(
            "Policy", PolicyFields.SHAPE,
            "OverrideRequest", OverrideFields.START,
            "OverrideChange", OverrideFields.CHANGE,
            "ResetRequest", OverrideFields.RESET);

    private final IndexView index;

    public ApiDescription(IndexView index) {
        this.index = index;
    }

    @Override
    public Operation filterOperation(Operation operation) {
        operation
                .getResponses()
                .addAPIResponse(
                        "default",
                        OASFactory.createAPIResponse()
                                .description("A problem")
                                .content(OASFactory.createContent()
                                        .addMediaType(
                                                Problem.MEDIA_TYPE,
                                                OASFactory.createMediaType()
                                                        .schema(OASFactory.createSchema()
                                                                .ref("Problem")))));
        List.of("400", "401", "403").forEach(operation.getResponses()::removeAPIResponse);
        return operation;
    }

    @Override
    public PathItem filterPathItem(PathItem path) {
        path.getOperations().forEach((method, operation) -> {
            if (method != PathItem.HttpMethod.GET) {
                operation.addParameter(
                        text(Confirmation.PARAMETER, Parameter.In.QUERY)
                                .description(
                                        "Accepts the risks of a dangerous change: the confirmation from its 409, or true for any."));
                operation.addParameter(text(IdempotencyFilter.HEADER, Parameter.In.HEADER)
                        .description("Any unique text. For a day, a repeat gets the first reply and changes nothing."));
            }
        });
        return path;
    }

    private static Parameter text(String name, Parameter.In place) {
        return OASFactory.createParameter()
                .name(name)
                .in(place)
                .schema(OASFactory.createSchema().addType(Schema.SchemaType.STRING));
    }

    @Override
    public Schema filterSchema(Schema schema) {
        if (schema.getEnumeration() != null) {
            schema.setEnumeration(schema.getEnumeration().stream()
                    .<Object>map(constant ->
                            constant.toString().toLowerCase(Locale.ROOT).replace('_', '-'))
                    .toList());
        }
        return schema;
    }

    @Override
    public void filterOpenAPI(OpenAPI api) {
        Map<String, Schema> schemas = new TreeMap<>(api.getComponents().getSchemas());
        for (ClassInfo type : index.getKnownClasses()) {
            if (type.isRecord() && type.name().toString().startsWith("dev.fusebox.controlplane")) {
                schemas.forEach((name, schema) -> {
                    if (name.equals(type.simpleName())
                            || (name.startsWith("Page") && type.simpleName().equals("Page"))) {
                        requireWhatIsNotNullable(type, schema);
                    }
                });
            }
        }
        SHAPES.forEach((name, shape) -> schemas.put(name, toSchema(shape.schema())));
        for (AnnotationInstance declared : index.getAnnotations(RequestSchema.class)) {
            schemas.put(
                    declared.value().asString(),
                    toSchema(typesOnly(shapeIn(declared.target().asField()).schema())));
        }
        schemas.put(
                "PolicyList",
                OASFactory.createSchema()
                        .addType(Schema.SchemaType.ARRAY)
                        .items(OASFactory.createSchema().ref("Policy")));
        Objects.requireNonNull(schemas.get("SavedPolicy"))
                .addAllOf(OASFactory.createSchema().ref("Policy"));
        api.getComponents().setSchemas(schemas);
    }

    private static void requireWhatIsNotNullable(ClassInfo type, Schema schema) {
        // Two records may share a simple name, and only the one with all these fields is the schema's.
        if (schema.getProperties() != null
                && schema.getProperties().keySet().stream().allMatch(name -> type.field(name) != null)) {
            schema.setRequired(type.fieldsInDeclarationOrder().stream()
                    .filter(field -> schema.getProperties().containsKey(field.name())
                            && !field.type().hasAnnotation(NULLABLE))
                    .map(field -> field.name())
                    .toList());
        }
    }

    private static Shape shapeIn(FieldInfo declared) {
        try {
            var field =
                    Class.forName(declared.declaringClass().name().toString()).getDeclaredField(declared.name());
            field.setAccessible(true);
            return (Shape) field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Ranges and defaults are left to the server's own messages, so a generated client does not change when one is widened. */
    private static Map<String, Object> typesOnly(Map<?, ?> keywords) {
        Map<String, Object> kept = new HashMap<>();
        keywords.forEach((keyword, value) -> {
            switch (keyword.toString()) {
                case "anyOf" -> kept.putAll(typesOnly((Map<?, ?>) ((List<?>) value).get(0)));
                case "items", "additionalProperties" -> kept.put(keyword.toString(), typesOnly((Map<?, ?>) value));
                case "properties" ->
                    kept.put(
                            "properties",
                            Maps.transformValues((Map<?, ?>) value, field -> typesOnly((Map<?, ?>) field)));
                case "type", "enum", "required", "description", "$ref" -> kept.put(keyword.toString(), value);
                default -> {}
            }
        });
        kept.remove("description", "");
        if ("number".equals(kept.get("type"))) {
            kept.put("format", "double");
        } else if ("integer".equals(kept.get("type"))) {
            kept.put("format", keywords.containsKey("format") ? keywords.get("format") : "int32");
        }
        return kept;
    }

    private static Schema toSchema(Map<?, ?> keywords) {
        Schema schema = OASFactory.createSchema();
        new TreeMap<Object, Object>(keywords).forEach((keyword, value) -> {
            switch (keyword.toString()) {
                case "type" ->
                    schema.addType(Schema.SchemaType.valueOf(value.toString().toUpperCase(Locale.ROOT)));
                case "properties" ->
                    ((Map<?, ?>) value)
                            .forEach((name, field) -> schema.addProperty(name.toString(), toSchema((Map<?, ?>) field)));
                case "anyOf" -> ((List<?>) value).forEach(choice -> schema.addAnyOf(toSchema((Map<?, ?>) choice)));
                case "items" -> schema.setItems(toSchema((Map<?, ?>) value));
                case "additionalProperties" -> schema.setAdditionalPropertiesSchema(toSchema((Map<?, ?>) value));
                case "$ref" -> schema.setRef(value.toString());
                default -> schema.set(keyword.toString(), value);
            }
        });
        return schema;
    }
}
