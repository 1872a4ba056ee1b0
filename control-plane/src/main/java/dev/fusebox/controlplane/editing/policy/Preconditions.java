package dev.fusebox.controlplane.editing.policy;

import dev.fusebox.controlplane.platform.api.ProblemException;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response.Status;
import java.util.Arrays;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jspecify.annotations.Nullable;

/** What a writer believes about a policy. Its ETag is its version, and versions go on counting after a deletion. */
public class Preconditions {
    @HeaderParam(HttpHeaders.IF_MATCH)
    @Parameter(description = "The ETag that was read. If the policy has changed since, the answer is 412.")
    @Nullable
    String ifMatch;

    @HeaderParam(HttpHeaders.IF_NONE_MATCH)
    @Parameter(description = "* to create only. If the policy exists, the answer is 412.")
    @Nullable
    String ifNoneMatch;

    void check(String name, Optional<PolicyVersion> latest) {
        Optional<PolicyVersion> current = latest.filter(version -> version.policy() != null);
        if (ifMatch != null
                && current.filter(version -> matches(ifMatch, version)).isEmpty()) {
            String since = latest.map(version -> version.policy() == null
                            ? "was deleted by " + version.author()
                            : "was changed by " + version.author() + " and is now at version " + version.version())
                    .orElse("does not exist");
            throw new ProblemException(
                    Status.PRECONDITION_FAILED, "Policy " + name + " " + since + ", so nothing was saved.");
        }
        if (ifNoneMatch != null
                && current.filter(version -> matches(ifNoneMatch, version)).isPresent()) {
            throw new ProblemException(
                    Status.PRECONDITION_FAILED, "A policy named " + name + " already exists.", "name");
        }
    }

    /** A proxy that compresses marks the tag weak, and people leave out the quotes. */
    private static boolean matches(@Nullable String header, PolicyVersion current) {
        return Arrays.stream(String.valueOf(header).split(","))
                .map(tag -> tag.strip().replaceAll("^W/|\"", ""))
                .anyMatch(tag -> tag.equals("*") || tag.equals(String.valueOf(current.version())));
    }
}
