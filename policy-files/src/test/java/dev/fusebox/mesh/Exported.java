package dev.fusebox.mesh;

import dev.fusebox.Policy;
import dev.fusebox.files.PolicyFiles;
import dev.fusebox.files.SourceFile;
import dev.fusebox.importer.settings.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;

/** An export, read back as a cluster would read it. */
record Exported(MeshExport export) {
    static Exported of(MeshFormat format, String policies, String hosts) {
        return of(policies, request(format, hosts, null, false));
    }

    static Exported of(String policies, MeshRequest request) {
        return new Exported(MeshExporter.export(policies(policies), request));
    }

    static MeshRequest request(MeshFormat format, String hosts, @Nullable String service, boolean besideAgents) {
        return new MeshRequest(
                format, HostsFile.read(new SourceFile("hosts.yaml", hosts)), service, "app", besideAgents);
    }

    static List<Policy> policies(String text) {
        return PolicyFiles.read(List.of(new SourceFile("policies.yaml", text)));
    }

    static Object yaml(String text) {
        return new Yaml().load(text);
    }

    /** What is at this path in each resource of the kind that has it. */
    List<Object> at(String kind, String path) {
        List<Object> found = new ArrayList<>();
        for (Object resource : new Yaml().loadAll(export.yaml())) {
            Object value = kind.equals(((Map<?, ?>) resource).get("kind")) ? resource : null;
            for (String step : path.split("\\.", -1)) {
                value = value instanceof Map<?, ?> fields ? fields.get(step) : null;
            }
            if (value != null) {
                found.add(value);
            }
        }
        return found;
    }

    /** The reason for each field of the policy that had this outcome. */
    Map<String, String> reasons(String policy, Outcome outcome) {
        return export.findings().stream()
                .filter(finding ->
                        finding.outcome() == outcome && finding.policies().contains(policy))
                .collect(Collectors.toMap(
                        MeshExport.Finding::field, MeshExport.Finding::reason, (one, other) -> one + " " + other));
    }
}
