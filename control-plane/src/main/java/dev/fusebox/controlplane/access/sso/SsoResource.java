package dev.fusebox.controlplane.access.sso;

import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.access.token.ClientAddresses;
import dev.fusebox.controlplane.access.token.FailedAttempts;
import dev.fusebox.controlplane.access.token.SignIns;
import dev.fusebox.controlplane.platform.api.ProblemException;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.Response.Status;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** A sign-on ends on the sign-in page, with its outcome as one word. The page has the sentences, and knows where to go on to. */
@Path("/")
@Tag(name = "Access")
@PermitAll
public class SsoResource {

    /** What the sign-in page may offer beside a token. */
    public record SignInMethods(boolean singleSignOn) {}

    private final Provider provider;
    private final CodeFlow flow;
    private final Claims claims;
    private final SignIns signIns;
    /** Apart from those of tokens, which are the way in when the provider fails. */
    private final FailedAttempts failures;

    SsoResource(Provider provider, CodeFlow flow, Claims claims, SignIns signIns, ClientAddresses addresses) {
        this.failures = new FailedAttempts(addresses);
        this.claims = claims;
        this.provider = provider;
        this.flow = flow;
        this.signIns = signIns;
    }

    @GET
    @Path("sign-in-methods")
    @Operation(summary = "Whether single sign-on is set up")
    public SignInMethods methods() {
        return new SignInMethods(provider.settings().isPresent());
    }

    @GET
    @Path("sso")
    @Operation(summary = "Single sign-on, for a browser: it starts here, and the provider sends it back here")
    @APIResponse(responseCode = "303", description = "To the provider, or to the sign-in page")
    public Uni<Response> signOn(@Context RoutingContext request) {
        SsoSettings settings = provider.settings()
                .orElseThrow(() -> new ProblemException(Status.NOT_FOUND, "This server has no single sign-on."));
        if (failures.tooMany(request.request())) {
            return Uni.createFrom().item(outcome("too-many"));
        }
        if (request.queryParams().isEmpty()) {
            return flow.begin(request)
                    .map(SsoResource::redirect)
                    .onFailure()
                    .recoverWithItem(cause -> failed(request, "unavailable", cause));
        }
        return flow.finish(request)
                .emitOn(Infrastructure.getDefaultWorkerPool())
                .map(identity -> admit(request, claims.of(identity, settings)))
                .onFailure()
                .recoverWithItem(cause -> failed(request, "failed", cause));
    }

    private Response admit(RoutingContext request, Person person) {
        Optional<Caller> caller = person.asCaller();
        if (caller.isEmpty() && person.hasTooManyGroups()) {
            SsoLog.tooManyGroups(person);
            return outcome("overage");
        }
        if (caller.isEmpty()) {
            SsoLog.noRole(person);
            return outcome("no-role");
        }
        signIns.startSession(request.request(), caller.get(), person.settings().roleRules());
        return outcome("done");
    }

    private Response failed(RoutingContext request, String word, Throwable cause) {
        failures.add(request.request());
        SsoLog.failed(request.queryParams().get("error"), cause);
        return outcome(word);
    }

    private static Response outcome(String word) {
        return redirect("../../sign-in#sso=" + word);
    }

    private static Response redirect(String location) {
        return Response.status(Status.SEE_OTHER)
                .header(HttpHeaders.LOCATION, location)
                .build();
    }
}
