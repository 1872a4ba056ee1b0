package dev.fusebox.quarkus.deployment;

import dev.fusebox.Guarded;
import io.quarkus.cache.CacheResult;
import io.quarkus.rest.client.reactive.ClientExceptionMapper;
import io.quarkus.rest.client.reactive.Url;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientRequestFilter;
import jakarta.ws.rs.client.ClientResponseContext;
import jakarta.ws.rs.client.ClientResponseFilter;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.microprofile.rest.client.annotation.RegisterProvider;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.jboss.resteasy.reactive.RestResponse;

/** A client with no default mapper, with a mapper of its own for 404 and 502, and with a filter that makes up a key for a POST with a body. */
@RegisterRestClient(configKey = "stock")
@RegisterProvider(Stock.Keys.class)
@Path("items/42")
public interface Stock {
    class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    class Keys implements ClientRequestFilter, ClientResponseFilter {
        static final List<String> SENT = new CopyOnWriteArrayList<>();

        @Override
        public void filter(ClientRequestContext request) {
            if (request.getMethod().equals("POST") && request.hasEntity()) {
                request.getHeaders()
                        .putSingle("Idempotency-Key", UUID.randomUUID().toString());
            }
        }

        @Override
        public void filter(ClientRequestContext request, ClientResponseContext response) {
            SENT.add(request.getHeaderString("Idempotency-Key"));
        }
    }

    @ClientExceptionMapper
    static RuntimeException refusal(Response response) {
        return response.getStatus() == 404 || response.getStatus() == 502 ? new Refusal() : null;
    }

    @GET
    String value(@Url String server);

    @GET
    Uni<String> uni(@Url String server);

    @GET
    CompletionStage<String> stage(@Url String server);

    @GET
    Multi<String> events(@Url String server);

    @GET
    RestResponse<String> response(@Url String server);

    @GET
    Uni<RestResponse<String>> uniResponse(@Url String server);

    @GET
    CompletionStage<RestResponse<String>> stageResponse(@Url String server);

    @GET
    InputStream download(@Url String server);

    @PUT
    RestResponse<String> upload(@Url String server, InputStream body);

    @PUT
    @Guarded(value = "annotated", idempotent = true)
    RestResponse<String> annotatedUpload(@Url String server, InputStream body);

    @GET
    @Guarded("annotated")
    String annotated(@Url String server);

    @POST
    String order(@Url String server, String body);

    @POST
    RestResponse<String> post(@Url String server);

    @POST
    Uni<RestResponse<String>> uniPost(@Url String server);

    @POST
    Multi<String> multiPost(@Url String server);

    @POST
    @OnAnotherThread
    RestResponse<String> movedPost(@Url String server);

    @POST
    @OnAnotherThread
    CompletionStage<RestResponse<String>> movedStagePost(@Url String server);

    @GET
    @CacheResult(cacheName = "stock")
    String cached(@Url String server);

    @GET
    String unguarded(@Url String server);
}
