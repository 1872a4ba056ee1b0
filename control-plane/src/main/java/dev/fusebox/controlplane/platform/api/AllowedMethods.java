package dev.fusebox.controlplane.platform.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.smallrye.openapi.runtime.OpenApiConstants;
import io.quarkus.smallrye.openapi.runtime.OpenApiDocumentService;
import io.smallrye.openapi.runtime.io.Format;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The methods that a path takes, by the API's own description. A 405 must name them, and Quarkus does not. */
@Singleton
class AllowedMethods {
    private final JsonNode routes;

    AllowedMethods(OpenApiDocumentService descriptions, ObjectMapper json) throws IOException {
        routes = json.readTree(descriptions.getDocument(OpenApiConstants.DEFAULT_DOCUMENT_NAME, Format.JSON))
                .path("paths");
    }

    String at(String path) {
        return routes.propertyStream()
                .filter(route -> path.matches(route.getKey().replaceAll("\\{\\w+}", "[^/]+") + "/?"))
                .flatMap(route -> route.getValue().propertyStream())
                .map(operation -> operation.getKey().toUpperCase(Locale.ROOT))
                .flatMap(method -> method.equals("GET") ? Stream.of("GET", "HEAD") : Stream.of(method))
                .sorted()
                .collect(Collectors.joining(", "));
    }
}
