package dev.fusebox.controlplane.access;

import dev.fusebox.controlplane.access.SignIns.SignInLink;
import dev.fusebox.controlplane.api.ProblemException;
import dev.fusebox.controlplane.api.RequestBodies;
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
import java.time.Duration;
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
    public record Session(String name, Role role, @Nullable String environment) {}

    @Schema(description = "A token, or the code of a sign-in link.")
    record SignInRequest(@Nullable String token, @Nullable String code) {}

    private final Tokens tokens;
    private final SignIns signIns;
    private final Optional<String> environment;

    SessionResource(
            Tokens tokens,
            SignIns signIns,
            @ConfigProperty(name = "fusebox.environment") Optional<String> environment) {
        this.tokens = tokens;
        this.signIns = signIns;
        this.environment = environment;
    }

    @GET
    @Path("session")
    @RolesAllowed(Role.READ)
    @Operation(summary = "Who the caller is")
    public Session current(@Context SecurityContext caller) {
        return session((Token) caller.getUserPrincipal());
    }

    @POST
    @Path("session")
    @PermitAll
    @Operation(summary = "Sign in, and get an HttpOnly cookie")
    @RequestBody(
            content = @Content(mediaType = "application/json", schema = @Schema(implementation = SignInRequest.class)))
    public Session signIn(@Context HttpServerRequest request, byte[] body) {
        Token token = identify(RequestBodies.object(body));
        if (token.role() == Role.AGENT) {
            throw new ProblemException(
                    Status.FORBIDDEN, "That is an agent token, which can only open the agent stream.", "token");
        }
        SessionCookie.write(request, signIns.startSession(token), SignIns.SESSION_LIFE);
        return session(token);
    }

    @DELETE
    @Path("session")
    @RolesAllowed(Role.READ)
    @Operation(summary = "Sign out")
    public void signOut(@Context HttpServerRequest request) {
        SessionCookie.read(request).ifPresent(signIns::endSession);
        SessionCookie.write(request, "", Duration.ZERO);
    }

    @POST
    @Path("sign-in-links")
    @RolesAllowed(Role.ADMINISTER)
    @Operation(summary = "Make a link that signs a browser in as the caller, once")
    public SignInLink link(@Context SecurityContext caller) {
        return signIns.link((Token) caller.getUserPrincipal());
    }

    private Token identify(Map<String, Object> request) {
        if (request.get("code") instanceof String code) {
            return signIns.spendLink(code)
                    .orElseThrow(() -> new ProblemException(
                            Status.UNAUTHORIZED,
                            "This sign-in link has been used or has expired. Sign in with a token.",
                            "code"));
        }
        if (request.get("token") instanceof String secret) {
            return tokens.find(secret.strip())
                    .orElseThrow(() -> new ProblemException(
                            Status.UNAUTHORIZED, "This server does not know that token.", "token"));
        }
        throw new InvalidFieldException("token", "is required, as text");
    }

    private Session session(Token token) {
        return new Session(token.name(), token.role(), environment.orElse(null));
    }
}
