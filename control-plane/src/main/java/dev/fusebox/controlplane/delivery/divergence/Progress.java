package dev.fusebox.controlplane.delivery.divergence;

import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** How far the way back has come. */
public record Progress(
        @Schema(
                description =
                        "Diverged agents have been found, and the database has not been declared the truth since.")
        boolean diverged,

        @Schema(description = "What the agents hold has been applied since they were found.")
        boolean applied,

        @Schema(
                description =
                        "The services that this database knows of, and that have neither sent what they hold nor been seen to agree with it.")
        List<String> uncompared,

        @Schema(
                description =
                        "The services that returned after the declaration, and lost something that can be applied.")
        List<String> late) {}
