package dev.fusebox.controlplane.access.token;

import dev.fusebox.controlplane.platform.api.ProblemException;
import jakarta.ws.rs.core.Response.Status;
import jakarta.ws.rs.core.SecurityContext;
import java.security.Principal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Who is behind a request or a stream. The name is the author of what they do.
 *
 * @param services the only ones that they may change or report for, or null for all
 * @param tokenHash of the token that they came in with, or null for a person who came through single sign-on
 */
public record Caller(
        String name,
        Role role,
        @Nullable List<String> services,
        @Nullable String tokenHash) implements Principal {

    public static Caller of(SecurityContext context) {
        return (Caller) context.getUserPrincipal();
    }

    /** A null service means every service. */
    public boolean mayActFor(@Nullable String service) {
        return services == null || (service != null && services.contains(service));
    }

    public void checkMayActFor(@Nullable String service) {
        if (!mayActFor(service)) {
            throw new ProblemException(Status.FORBIDDEN, describeLimit(service), "service");
        }
    }

    public String describeLimit(@Nullable String service) {
        return "The token " + name + " is limited to " + String.join(", ", Objects.requireNonNull(services))
                + ", and this is for " + (service == null ? "every service" : service) + ".";
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public String toString() {
        return name;
    }
}
