package dev.fusebox.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.mesh.HostsFile;
import dev.fusebox.mesh.MeshFormat;
import dev.fusebox.mesh.Targets;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The options of an export to a service mesh. */
final class MeshOptions {
    private static final String POLICIES = "policies";
    private static final List<String> FOR_A_MESH =
            List.of("--host", "--route", "--hosts", "--service-label", "--beside-agents");

    @Option(names = "--format", paramLabel = "FORMAT", description = "policies (the default), istio or envoy-gateway.")
    String format = POLICIES;

    @Option(names = "--host", paramLabel = "DEPENDENCY=HOST", description = "For Istio: a dependency's host.")
    Map<String, String> hosts = new HashMap<>();

    @Option(
            names = "--route",
            paramLabel = "DEPENDENCY=NAME",
            description = "For Envoy Gateway: the HTTPRoute of a dependency or an endpoint, as NAME or NAMESPACE/NAME.")
    Map<String, String> routes = new HashMap<>();

    @Option(
            names = "--hosts",
            paramLabel = "FILE",
            description = "A YAML file of hosts and routes. --host and --route win over it.")
    @Nullable
    Path file;

    @Option(
            names = "--service-label",
            paramLabel = "KEY",
            description = "For Istio: the pod label that holds a service's name. By default, app.")
    @Nullable
    String serviceLabel;

    @Option(names = "--beside-agents", description = "Only eject bad hosts, and switch the mesh's retries off.")
    boolean besideAgents;

    /** Whether a mesh's format was chosen. It refuses options that do not fit the choice. */
    boolean isAsked(CommandLine command) {
        if (format.equals(POLICIES)) {
            for (String option : FOR_A_MESH) {
                if (command.getParseResult().hasMatchedOption(option)) {
                    throw new CliException(Exit.USAGE, option + " needs --format istio or --format envoy-gateway.");
                }
            }
            return false;
        }
        if (!Choices.words(MeshFormat.class).contains(format)) {
            throw new CliException(
                    Exit.USAGE, "--format must be policies, istio or envoy-gateway, not " + Texts.quote(format) + ".");
        }
        return true;
    }

    String targetWord() {
        return isIstio() ? "host" : "route";
    }

    ObjectNode request(InputStream standardInput) {
        Targets targets = new Targets(hosts, routes);
        if (file != null) {
            targets = HostsFile.read(
                            Sources.read(List.of(file), false, standardInput).get(0))
                    .with(targets);
        }
        return Output.JSON
                .createObjectNode()
                .put("format", format)
                .put("serviceLabel", serviceLabel)
                .put("besideAgents", besideAgents)
                .putPOJO(isIstio() ? "hosts" : "routes", isIstio() ? targets.hosts() : targets.routes());
    }

    private boolean isIstio() {
        return format.equals(Choices.word(MeshFormat.ISTIO));
    }
}
