package dev.fusebox.controlplane.access;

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

    /** What routes ask for in {@code @RolesAllowed}. */
    public static final String READ = "read";

    public static final String OPERATE = "operate";
    public static final String ADMINISTER = "administer";

    Set<String> rights() {
        return switch (this) {
            case VIEWER -> Set.of(READ);
            case OPERATOR -> Set.of(READ, OPERATE);
            case ADMIN -> Set.of(READ, OPERATE, ADMINISTER);
            case AGENT -> Set.of();
        };
    }
}
