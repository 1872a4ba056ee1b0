package dev.fusebox.spring;

import java.net.URI;
import java.util.List;
import org.springframework.http.HttpMethod;
import org.springframework.http.client.ClientHttpRequest;
import org.springframework.http.client.ClientHttpRequestFactory;
import org.springframework.http.client.ClientHttpRequestInterceptor;
import org.springframework.http.client.InterceptingClientHttpRequestFactory;

/**
 * Spring copies a request's whole body into an array as soon as its client has one interceptor. This takes the place of the
 * factory that does so, and streams the body while the guard is the only one. The guard stays among the interceptors, so a
 * client that is later given another factory is still guarded.
 */
final class StreamingRequestFactory extends InterceptingClientHttpRequestFactory {
    private final List<ClientHttpRequestInterceptor> interceptors;

    private StreamingRequestFactory(ClientHttpRequestFactory factory, List<ClientHttpRequestInterceptor> interceptors) {
        super(factory, interceptors);
        this.interceptors = interceptors;
    }

    /** For a RestClient or a RestTemplate. Returns false, and does nothing, if it has no guard or was told to buffer. */
    @SuppressWarnings("unchecked")
    static boolean installIn(Object client) {
        Object ofRestClient = Fields.get(client, "clientRequestFactory");
        Object own = ofRestClient != null ? ofRestClient : Fields.get(client, "requestFactory");
        if (own instanceof ClientHttpRequestFactory factory
                && Fields.get(client, "interceptors") instanceof List<?> interceptors
                && interceptors.stream().anyMatch(FuseboxRequestInterceptor.class::isInstance)
                && Fields.get(client, "bufferingPredicate") == null) {
            Fields.set(client, "interceptingRequestFactory", new StreamingRequestFactory(factory, (List<
                            ClientHttpRequestInterceptor>)
                    interceptors));
            return true;
        }
        return false;
    }

    @Override
    protected ClientHttpRequest createRequest(URI uri, HttpMethod method, ClientHttpRequestFactory factory) {
        return interceptors.size() == 1 && interceptors.get(0) instanceof FuseboxRequestInterceptor guard
                ? new StreamedRequest(guard, factory, uri, method)
                : super.createRequest(uri, method, factory);
    }
}
