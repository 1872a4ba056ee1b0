package dev.fusebox.mesh;

import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.format.Texts;
import org.jspecify.annotations.Nullable;

/**
 * What to export, and for where.
 *
 * @param service if given, every caller gets this service's numbers, and other services' policies are disregarded
 * @param serviceLabel the pod label whose value is a service's name
 * @param besideAgents whether the callers run agents, so that the mesh must do only what those cannot
 */
public record MeshRequest(
        MeshFormat format, Targets targets, @Nullable String service, String serviceLabel, boolean besideAgents) {

    public static final String DEFAULT_SERVICE_LABEL = "app";

    public MeshRequest {
        if (!KubernetesNames.isLabelKey(serviceLabel)) {
            throw new InvalidFieldException(
                    "serviceLabel",
                    "must be the key of a label, such as app.kubernetes.io/name, not " + Texts.quote(serviceLabel));
        }
    }
}
