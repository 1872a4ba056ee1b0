package dev.fusebox.controlplane.access.token;

import dev.fusebox.controlplane.access.token.SignIns.SignInLink;
import dev.fusebox.controlplane.platform.api.Permission;
import dev.fusebox.controlplane.platform.api.ProblemException;
import dev.fusebox.controlplane.platform.api.RequestBodies;
import dev.fusebox.internal.format.InvalidFieldException;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response.Status;
import jakarta.ws.rs.core.SecurityContext;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** Signing in and out. */
@Path("/")
@Tag(name = "Access")
public class SessionResource {

    /** Who is signed in, and where. */
    public record Session(
            String name,
            Role role,

            @Schema(description = "The only ones that they may change. Absent for all.") @Nullable
            List<String> services,

            @Schema(
                    description =
                            "They may also override any calls to these, and write their policies that name no service.")
            @Nullable
            List<String> dependencies,

            @Nullable String environment,

            @Schema(description = "Their token came from a backup, so they can only read until an admin confirms it.")
            boolean unconfirmed) {}

    @Schema(description = "A token, or the code of a sign-in link.")
    record SignInRequest(@Nullable String token, @Nullable String code) {}

    private final Tokens tokens;
    private final SignIns signIns;
    private final FailedAttempts failures;
    private final Optional<String> environment;

    SessionResource(
            Tokens tokens,
            SignIns signIns,
            FailedAttempts failures,
            @ConfigProperty(name = "fusebox.environment") Optional<String> environment) {
        this.tokens = tokens;
        this.signIns = signIns;
        this.failures = failures;
        this.environment = environment;
    }

    @GET
    @Path("session")
    @RolesAllowed(Permission.READ)
    @Operation(summary = "Who the caller is")
    public Session current(@Context SecurityContext caller) {
        return session(Caller.of(caller));
    }

    @POST
    @Path("session")
    @PermitAll
    @Operation(summary = "Sign in, and get an HttpOnly cookie")
    @RequestBody(
            content = @Content(mediaType = "application/json", schema = @Schema(implementation = SignInRequest.class)))
    public Session signIn(@Context HttpServerRequest request, InputStream body) {
        if (failures.tooMany(request)) {
            request.response().putHeader("Retry-After", "60");
            throw new ProblemException(
                    Status.TOO_MANY_REQUESTS,
                    "There have been too many failed sign-ins from your address; try again in a minute.");
        }
        Caller caller = identify(request, RequestBodies.object(body));
        if (caller.role() == Role.AGENT) {
            throw new ProblemException(
                    Status.FORBIDDEN, "That is an agent token, which can only open the agent stream.", "token");
        }
        signIns.startSession(request, caller, null);
        return session(caller);
    }

    @DELETE
    @Path("session")
    @RolesAllowed(Permission.READ)
    @Operation(summary = "Sign out")
    public void signOut(@Context HttpServerRequest request) {
        SessionCookie.read(request).ifPresent(signIns::endSession);
        SessionCookie.write(request, "", Duration.ZERO);
    }

    @POST
    @Path("sign-in-links")
    @RolesAllowed(Permission.ADMINISTER)
    @Operation(summary = "Make a link that signs a browser in as the caller, once")
    public SignInLink link(@Context SecurityContext caller) {
        return signIns.link(Caller.of(caller));
    }

    private Caller identify(HttpServerRequest request, Map<String, Object> given) {
        if (given.get("code") instanceof String code) {
            return signIns.spendLink(code)
                    .orElseThrow(() -> failed(
                            request, "This sign-in link has been used or has expired. Sign in with a token.", "code"));
        }
        if (given.get("token") instanceof String secret) {
            String hash = Secrets.hash(secret.strip());
            return tokens.findAfterReloading(hash)
                    .orElseThrow(() -> failed(
                            request,
                            tokens.whyRefused(hash)
                                    .orElse("This server does not know that token, or it has expired or been revoked."),
                            "token"));
        }
        throw new InvalidFieldException("token", "is required, as text");
    }

    private ProblemException failed(HttpServerRequest request, String detail, String field) {
        failures.add(request);
        return new ProblemException(Status.UNAUTHORIZED, detail, field);
    }

    private Session session(Caller caller) {
        Limits limits = caller.limits();
        return new Session(
                caller.name(),
                caller.role(),
                limits == null ? null : limits.services(),
                limits == null || limits.dependencies().isEmpty() ? null : limits.dependencies(),
                environment.orElse(null),
                tokens.awaitsConfirmation(caller));
    }
}
