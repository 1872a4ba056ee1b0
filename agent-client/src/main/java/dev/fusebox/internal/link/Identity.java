package dev.fusebox.internal.link;

import dev.fusebox.internal.policy.VersionedPolicy;
import java.util.List;
import java.util.Map;

/** What an agent says about itself. */
public record Identity(String service, String instance, Map<String, String> labels, List<VersionedPolicy> defaults) {}
