package dev.fusebox.controlplane.access.token;

import dev.fusebox.controlplane.platform.api.Permission;
import java.util.Set;

/** What a token may do. */
public enum Role {
    /** Reads everything. */
    VIEWER,
    /** Also changes policies and overrides. */
    OPERATOR,
    /** Also lets others in. */
    ADMIN,
    /** Opens the agent stream, and nothing else. */
    AGENT;

    Set<String> rights() {
        return switch (this) {
            case VIEWER -> Set.of(Permission.READ);
            case OPERATOR -> Set.of(Permission.READ, Permission.OPERATE);
            case ADMIN -> Set.of(Permission.READ, Permission.OPERATE, Permission.ADMINISTER);
            case AGENT -> Set.of();
        };
    }
}
