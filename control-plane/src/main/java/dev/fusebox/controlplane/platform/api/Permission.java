package dev.fusebox.controlplane.platform.api;

/** What routes ask for in {@code @RolesAllowed}. Each role has some of these. */
public final class Permission {
    public static final String READ = "read";
    public static final String OPERATE = "operate";
    public static final String ADMINISTER = "administer";

    private Permission() {}
}
