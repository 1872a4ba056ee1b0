package dev.fusebox.mesh;

import dev.fusebox.Policy;
import dev.fusebox.internal.format.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What differs between the meshes. An instance serves one export. */
interface Mesh {
    /** A field that keeps a whole policy out of the export. */
    record Obstacle(Field<?> field, String reason) {}

    /** "host" or "route". */
    String targetWord();

    /** The host or the route of each dependency. */
    Map<String, String> targets();

    /** The key that {@link #targets} must have for this dependency. */
    String keyOf(String dependency);

    Optional<Obstacle> obstacleTo(Policy policy);

    /** Writes the resources of one entry of {@link #targets}. Says whether any policy matched. */
    boolean write(String dependency, String target, PoliciesByDependency policies);

    /** Why nothing was made of this section, in a policy that does reach the mesh. Empty if it was merely outranked. */
    Optional<String> whyUnread(Policy policy, String section);

    /** What to know before applying the resources. */
    List<String> notes();
}
