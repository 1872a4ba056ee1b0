package dev.fusebox.spring;

import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.HttpCalls;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpRequest;
import org.springframework.http.client.ClientHttpRequestExecution;
import org.springframework.http.client.ClientHttpRequestInterceptor;
import org.springframework.http.client.ClientHttpResponse;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestTemplate;

/**
 * Puts each request of a {@link RestClient} or a {@link RestTemplate} under the policy of {@code host:port/METHOD template}.
 * Thread-safe.
 */
public final class FuseboxRequestInterceptor implements ClientHttpRequestInterceptor {
    private static final String TEMPLATE = RestClient.class.getName() + ".uriTemplate";

    private final Fusebox fusebox;
    private final Function<HttpRequest, @Nullable String> naming;
    private final boolean isolated;

    private FuseboxRequestInterceptor(
            Fusebox fusebox, Function<HttpRequest, @Nullable String> naming, boolean isolated) {
        this.fusebox = Objects.requireNonNull(fusebox, "fusebox");
        this.naming = Objects.requireNonNull(naming, "naming");
        this.isolated = isolated;
    }

    public static FuseboxRequestInterceptor of(Fusebox fusebox) {
        return new FuseboxRequestInterceptor(fusebox, FuseboxRequestInterceptor::defaultName, false);
    }

    /** A copy that names endpoints this way. A request that is named null is not guarded. */
    public FuseboxRequestInterceptor naming(Function<HttpRequest, @Nullable String> names) {
        return new FuseboxRequestInterceptor(fusebox, names, isolated);
    }

    /** A copy whose requests are {@linkplain Guard#isolated isolated}, for a client that a timeout cannot abort. */
    public FuseboxRequestInterceptor isolated() {
        return new FuseboxRequestInterceptor(fusebox, naming, true);
    }

    /**
     * Adds this to a builder that is not a bean. Build from the one that is returned: its client streams request bodies, which
     * Spring copies into memory for any client with an interceptor.
     */
    public RestClient.Builder addTo(RestClient.Builder builder) {
        return GuardedRestClients.builder(builder.requestInterceptor(this), null);
    }

    /**
     * Adds this to a RestTemplate, lets it see the URI templates, and keeps request bodies streaming. Set the template's own
     * handler for URI templates and its request factory first.
     */
    public RestTemplate addTo(RestTemplate template) {
        template.setUriTemplateHandler(new NotedTemplates(template.getUriTemplateHandler()));
        template.getInterceptors().add(this);
        GuardOrder.arrange(template.getInterceptors(), FuseboxRequestInterceptor.class, null);
        StreamingRequestFactory.installIn(template);
        return template;
    }

    @Override
    public ClientHttpResponse intercept(HttpRequest request, byte[] body, ClientHttpRequestExecution execution)
            throws IOException {
        String endpoint = nameOf(request);
        if (endpoint == null) {
            return execution.execute(request, body);
        }
        Function<BlockingAttempt, ClientHttpRequestExecution> rest = LaterInterceptors.after(this, request, execution);
        return send(endpoint, request, true, attempt -> rest.apply(attempt).execute(new FreshHeaders(request), body));
    }

    @Nullable
    String nameOf(HttpRequest request) {
        return naming.apply(request);
    }

    ClientHttpResponse send(String endpoint, HttpRequest request, boolean repeatableBody, BlockingAttempt.Sender sender)
            throws IOException {
        String method = request.getMethod().name();
        boolean keyed = request.getHeaders().getFirst(HttpCalls.IDEMPOTENCY_KEY) != null;
        Guard guard = HttpCalls.guard(
                fusebox.guard(endpoint), method, repeatableBody && HttpCalls.isIdempotent(method, keyed));
        return AdapterGuard.of(isolated ? guard.isolated() : guard)
                .run(attempt -> new BlockingAttempt(attempt).run(method, sender), null)
                .response();
    }

    private static String defaultName(HttpRequest request) {
        String template = request.getAttributes().get(TEMPLATE) instanceof String given
                ? given
                : NotedTemplates.of(request.getURI());
        return HttpCalls.endpointAt(request.getURI(), request.getMethod().name(), template);
    }
}
