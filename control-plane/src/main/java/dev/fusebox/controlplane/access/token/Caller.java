package dev.fusebox.controlplane.access.token;

import dev.fusebox.controlplane.platform.api.ProblemException;
import dev.fusebox.controlplane.platform.api.TeamNames;
import dev.fusebox.internal.policy.Scope;
import jakarta.ws.rs.core.Response.Status;
import jakarta.ws.rs.core.SecurityContext;
import java.security.Principal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Who is behind a request or a stream. The name is the author of what they do.
 *
 * @param limits all that they may change or report for, or null for everything
 * @param tokenHash of the token that they came in with, or null for a person who came through single sign-on
 */
public record Caller(
        String name,
        Role role,
        @Nullable Limits limits,
        @Nullable String tokenHash) implements Principal {

    public static Caller of(SecurityContext context) {
        return (Caller) context.getUserPrincipal();
    }

    /** For what concerns a whole service, such as its agents. */
    public boolean mayActFor(String service) {
        return limits == null || limits.hasService(service);
    }

    public void checkMayActFor(String service) {
        if (!mayActFor(service)) {
            throw new ProblemException(Status.FORBIDDEN, describeLimit(service), "service");
        }
    }

    /** For an override or a reset. */
    public boolean mayOverride(Scope scope) {
        return limits == null || limits.allowsOverride(scope);
    }

    public void checkMayOverride(Scope scope) {
        if (limits != null && !limits.allowsOverride(scope)) {
            throw refusal(limits, scope);
        }
    }

    public boolean mayWritePolicy(Scope scope) {
        return limits == null || limits.allowsPolicy(scope);
    }

    public void checkMayWritePolicy(Scope scope) {
        if (limits != null && !limits.allowsPolicy(scope)) {
            throw refusal(limits, scope);
        }
    }

    public String describeLimit(String wanted) {
        return (tokenHash == null ? "" : "The token ") + name + " is limited to "
                + Objects.requireNonNull(limits).describe() + ", and this is for " + wanted + ".";
    }

    private ProblemException refusal(Limits own, Scope scope) {
        String callers = Objects.requireNonNullElse(scope.service(), "every service");
        if (own.dependencies().isEmpty()) {
            return new ProblemException(Status.FORBIDDEN, describeLimit(callers), "service");
        }
        return TeamNames.isWithin(scope.endpoint(), own.dependencies())
                ? new ProblemException(
                        Status.FORBIDDEN,
                        describeLimit(callers) + " A policy that names a service belongs to that service.",
                        "service")
                : new ProblemException(
                        Status.FORBIDDEN, describeLimit(scope.endpoint() + " in " + callers), "endpoint");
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
