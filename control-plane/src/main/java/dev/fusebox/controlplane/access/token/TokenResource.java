package dev.fusebox.controlplane.access.token;

import dev.fusebox.controlplane.platform.api.Page;
import dev.fusebox.controlplane.platform.api.Paging;
import dev.fusebox.controlplane.platform.api.Permission;
import dev.fusebox.controlplane.platform.api.RequestBodies;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.SecurityContext;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestPath;

/** The token routes. */
@Path("tokens")
@Tag(name = "Access")
@RolesAllowed(Permission.ADMINISTER)
public class TokenResource {

    private final TokenRows rows;
    private final TokenService service;
    private final Tokens tokens;
    private final SecurityContext caller;

    TokenResource(TokenRows rows, TokenService service, Tokens tokens, SecurityContext caller) {
        this.rows = rows;
        this.service = service;
        this.tokens = tokens;
        this.caller = caller;
    }

    @GET
    @Operation(summary = "The tokens that have not been revoked, by name")
    public Page<Token> list(@BeanParam Paging paging) {
        return paging.slice(rows.unrevoked());
    }

    @POST
    @ResponseStatus(201)
    @Operation(summary = "Make a token")
    @RequestBody(content = @Content(mediaType = "application/json", schema = @Schema(ref = "TokenRequest")))
    @APIResponse(
            responseCode = "201",
            description = "Made",
            content =
                    @Content(
                            mediaType = "application/json",
                            schema = @Schema(implementation = TokenService.NewToken.class)))
    public TokenService.NewToken create(InputStream body) {
        TokenService.NewToken made =
                service.create(TokenFields.SHAPE.read(RequestBodies.object(body)), Caller.of(caller));
        tokens.reload();
        return made;
    }

    @POST
    @Path("{id}/confirmation")
    @Operation(summary = "Confirm a token that came from a backup, so that it can make changes again")
    public Token confirm(@RestPath String id) {
        Token confirmed = service.confirm(id, Caller.of(caller));
        tokens.reload();
        return confirmed;
    }

    @DELETE
    @Path("{id}")
    @Operation(summary = "Revoke a token, which also ends its streams and sign-ins on every replica")
    public Token revoke(@RestPath String id) {
        Token revoked = service.revoke(id, Caller.of(caller));
        tokens.reload();
        return revoked;
    }
}
