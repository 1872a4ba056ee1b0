package dev.fusebox.controlplane.editing.imports;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.delivery.snapshot.Catalogs;
import dev.fusebox.controlplane.platform.api.Permission;
import dev.fusebox.controlplane.platform.api.ProblemException;
import dev.fusebox.controlplane.platform.api.RequestBodies;
import dev.fusebox.controlplane.platform.api.RequestSchema;
import dev.fusebox.files.FileException;
import dev.fusebox.files.SourceFile;
import dev.fusebox.importer.Imported;
import dev.fusebox.importer.Importer;
import dev.fusebox.importer.MaskedSections;
import dev.fusebox.importer.settings.Finding;
import dev.fusebox.importer.settings.Outcome;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.format.Shape;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.format.Values;
import dev.fusebox.internal.policy.PolicyFields;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response.Status;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** Runs the command line's importer. It saves nothing. */
@Path("imports")
@Tag(name = "Policies")
public class ImportResource {
    private static final int MAX_PROFILES = 20;
    private static final Field<List<Map<?, ?>>> FILES =
            Field.required("files", RequestBodies.objects("ImportFile"), "");
    private static final Field<List<String>> PROFILES = Field.optional(
            "profiles", Texts.names(MAX_PROFILES), "Spring's profiles. By default, those that the files make active.");

    private static final Field<String> FILE_NAME = Field.required(
            "name", RequestBodies.TEXT, "Its ending gives the format: .properties, .json, or else YAML.");
    private static final Field<String> FILE_TEXT = Field.required("text", RequestBodies.TEXT, "");

    @RequestSchema("ImportFile")
    private static final Shape FILE = new Shape(file -> {}, FILE_NAME, FILE_TEXT);

    @RequestSchema("ImportRequest")
    private static final Shape REQUEST = new Shape(request -> {}, FILES, PolicyFields.SERVICE, PROFILES);

    record ImportResult(
            @Schema(ref = "PolicyList") List<Map<String, Object>> items,
            List<ImportFinding> findings,
            List<String> notes) {}

    /** What became of one key. */
    record ImportFinding(String file, int line, String key, String value, Outcome outcome, String reason) {
        static ImportFinding of(Finding finding) {
            return new ImportFinding(
                    finding.file(),
                    finding.line(),
                    finding.key(),
                    finding.value(),
                    finding.outcome(),
                    finding.reason());
        }
    }

    private final Catalogs catalogs;

    ImportResource(Catalogs catalogs) {
        this.catalogs = catalogs;
    }

    @POST
    @RolesAllowed(Permission.OPERATE)
    @Operation(summary = "Turn the settings of Resilience4j, Hystrix or hystrix-go into policies, without saving them")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(ref = "ImportRequest")))
    public ImportResult read(InputStream body) {
        Values request = REQUEST.read(RequestBodies.object(body));
        String service = request.find(PolicyFields.SERVICE).orElse(null);
        try {
            Imported imported = Importer.read(
                    request.get(FILES).stream().map(ImportResource::file).toList(),
                    service,
                    request.find(PROFILES).orElse(List.of()));
            return new ImportResult(
                    imported.policies().stream().map(Policy::toMap).toList(),
                    imported.findings().stream().map(ImportFinding::of).toList(),
                    Stream.concat(maskedBy(imported, service).stream(), imported.notes().stream())
                            .toList());
        } catch (FileException e) {
            throw new ProblemException(Status.BAD_REQUEST, e.faults().get(0).toString(), FILES.name());
        }
    }

    private List<String> maskedBy(Imported imported, @Nullable String service) {
        return MaskedSections.notes(
                imported.policies(), service, catalogs.latest().savedPolicies().all());
    }

    private static SourceFile file(Map<?, ?> given) {
        Values file = FILE.read(FILES.name(), given);
        String name = file.get(FILE_NAME);
        return new SourceFile(Texts.checkName("files", name), file.get(FILE_TEXT));
    }
}
