package dev.fusebox.experiments.rig;

import dev.fusebox.Policy;
import java.util.List;

/** How the service is protected in one run. With no policies, it has no agent at all. */
public record Setup(String name, List<Policy> policies) {
    public static final Setup UNPROTECTED = new Setup("Without Fusebox", List.of());
}
