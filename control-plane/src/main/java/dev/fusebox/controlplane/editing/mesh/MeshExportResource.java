package dev.fusebox.controlplane.editing.mesh;

import dev.fusebox.controlplane.delivery.snapshot.Catalogs;
import dev.fusebox.controlplane.platform.api.Permission;
import dev.fusebox.controlplane.platform.api.RequestBodies;
import dev.fusebox.controlplane.platform.api.RequestSchema;
import dev.fusebox.files.Fault;
import dev.fusebox.files.FileException;
import dev.fusebox.files.SourceFile;
import dev.fusebox.importer.settings.Outcome;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.format.Shape;
import dev.fusebox.internal.format.SimpleType;
import dev.fusebox.internal.format.ValueType;
import dev.fusebox.internal.format.Values;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.mesh.HostsFile;
import dev.fusebox.mesh.MeshExport;
import dev.fusebox.mesh.MeshExporter;
import dev.fusebox.mesh.MeshFormat;
import dev.fusebox.mesh.MeshRequest;
import dev.fusebox.mesh.Targets;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** Writes the saved policies as a mesh's resources. It saves nothing. */
@Path("mesh-exports")
@Tag(name = "Policies")
public class MeshExportResource {
    private static final ValueType<Map<String, String>> NAMES = new SimpleType<>(
            Map.of("type", "object", "additionalProperties", RequestBodies.TEXT.schema()), MeshExportResource::names);

    private static final Field<MeshFormat> FORMAT = Field.required("format", Choices.of(MeshFormat.class), "");
    private static final Field<Map<String, String>> HOSTS =
            Field.defaulting("hosts", NAMES, Map.of(), "For Istio: each dependency's host.");
    private static final Field<Map<String, String>> ROUTES = Field.defaulting(
            "routes",
            NAMES,
            Map.of(),
            "For Envoy Gateway: the HTTPRoute of each dependency or endpoint, as name or namespace/name.");
    private static final Field<String> HOSTS_FILE = Field.defaulting(
            "hostsFile",
            RequestBodies.TEXT,
            "",
            "The text of a file of hosts and routes. The two fields above win over it.");
    private static final Field<String> SERVICE = Field.optional(
            PolicyFields.SERVICE.name(),
            PolicyFields.SERVICE.type(),
            "Gives every caller the numbers of this service.");
    private static final Field<String> SERVICE_LABEL = Field.defaulting(
            "serviceLabel",
            RequestBodies.TEXT,
            MeshRequest.DEFAULT_SERVICE_LABEL,
            "For Istio: the pod label that holds a service's name. By default, app.");
    private static final Field<Boolean> BESIDE_AGENTS = Field.defaulting(
            "besideAgents", Choices.FLAG, false, "Only eject bad hosts, and switch the mesh's retries off.");

    @RequestSchema("MeshExportRequest")
    private static final Shape REQUEST =
            new Shape(request -> {}, FORMAT, HOSTS, ROUTES, HOSTS_FILE, SERVICE, SERVICE_LABEL, BESIDE_AGENTS);

    record MeshExportResult(
            String yaml,
            int resources,

            @Schema(description = "The dependencies whose policies were left out for want of a host or a route.")
            List<String> unmapped,

            List<MeshFinding> findings,
            List<String> notes) {}

    /** What became of one field, in these policies. */
    record MeshFinding(String field, Outcome outcome, String reason, List<String> policies) {
        static MeshFinding of(MeshExport.Finding finding) {
            return new MeshFinding(finding.field(), finding.outcome(), finding.reason(), finding.policies());
        }
    }

    private final Catalogs catalogs;

    MeshExportResource(Catalogs catalogs) {
        this.catalogs = catalogs;
    }

    @POST
    @RolesAllowed(Permission.READ)
    @Operation(summary = "The saved policies as the resources of Istio or Envoy Gateway, with a report of each field")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(ref = "MeshExportRequest")))
    public MeshExportResult export(InputStream body) {
        Values given = REQUEST.read(RequestBodies.object(body));
        MeshRequest request = new MeshRequest(
                given.get(FORMAT),
                inFile(given.get(HOSTS_FILE)).with(new Targets(given.get(HOSTS), given.get(ROUTES))),
                given.find(SERVICE).orElse(null),
                given.get(SERVICE_LABEL),
                given.get(BESIDE_AGENTS));
        MeshExport export = MeshExporter.export(
                catalogs.latest().savedPolicies().all().stream()
                        .map(VersionedPolicy::policy)
                        .toList(),
                request);
        return new MeshExportResult(
                export.yaml(),
                export.resources(),
                export.unmapped(),
                export.findings().stream().map(MeshFinding::of).toList(),
                export.notes());
    }

    private static Targets inFile(String text) {
        try {
            return HostsFile.read(new SourceFile(HOSTS_FILE.name(), text));
        } catch (FileException e) {
            Fault fault = e.faults().get(0);
            throw HOSTS_FILE.invalid(
                    "has a fault" + (fault.line() > 0 ? " on line " + fault.line() : "") + ": " + fault.message());
        }
    }

    private static Map<String, String> names(String field, Object written) {
        if (!(written instanceof Map<?, ?> entries)
                || !entries.values().stream().allMatch(String.class::isInstance)) {
            throw new InvalidFieldException(field, "must be an object with one text for each dependency");
        }
        return entries.entrySet().stream()
                .collect(Collectors.toMap(
                        entry -> entry.getKey().toString(),
                        entry -> entry.getValue().toString()));
    }
}
