package dev.fusebox.cli;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.fusebox.Policy;
import dev.fusebox.files.DistinctPolicies;
import dev.fusebox.files.PolicyFiles;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The option that chooses a form for scripts. */
final class Output {
    static final JsonMapper JSON = new JsonMapper();

    enum Form {
        TEXT,
        JSON
    }

    @Option(
            names = {"-o", "--output"},
            paramLabel = "text|json",
            description = "json for scripts, in the shape of the REST API.")
    Form form = Form.TEXT;

    boolean isJson() {
        return form == Form.JSON;
    }

    /** Says whether it was asked for. */
    boolean print(Object data, PrintWriter out) {
        if (isJson()) {
            out.println(JSON.valueToTree(data).toPrettyString());
        }
        return isJson();
    }

    /** As a policy file, which both forms are. */
    void printPolicies(List<Policy> policies, PrintWriter out) {
        if (!print(Map.of("items", policies.stream().map(Policy::toMap).toList()), out)) {
            out.print(PolicyFiles.write(policies));
        }
    }

    static Policy policyOf(Map<String, Object> fields) {
        return DistinctPolicies.readSaved(fields);
    }
}
