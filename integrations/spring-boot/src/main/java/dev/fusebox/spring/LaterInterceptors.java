package dev.fusebox.spring;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpRequest;
import org.springframework.http.client.BufferingClientHttpRequestFactory;
import org.springframework.http.client.ClientHttpRequestExecution;
import org.springframework.http.client.ClientHttpRequestFactory;
import org.springframework.http.client.ClientHttpRequestInterceptor;
import org.springframework.http.client.ClientHttpResponse;

/**
 * The rest of a request's chain, after the guard, to be run once for each attempt. Spring's own will not do. It hides the
 * request that it finally sends, which a timeout must abort. And Spring 6 walks it with one iterator, so a second attempt would
 * skip the later interceptors: a load balancer, say.
 */
record LaterInterceptors(List<?> interceptors, ClientHttpRequestExecution last) implements ClientHttpRequestExecution {
    static Function<BlockingAttempt, ClientHttpRequestExecution> after(
            ClientHttpRequestInterceptor guard, HttpRequest request, ClientHttpRequestExecution execution) {
        HttpRequest original = Fields.innermost(request, HttpRequest.class, "request");
        if (Fields.get(original, "requestFactory") instanceof ClientHttpRequestFactory factory
                && Fields.get(original, "interceptors") instanceof List<?> all
                && Collections.frequency(all, guard) == 1) {
            List<?> later = List.copyOf(all.subList(all.indexOf(guard) + 1, all.size()));
            return attempt -> new LaterInterceptors(
                    later,
                    (sent, body) -> attempt.execute(OutgoingRequests.withBytes(
                            isBuffered(original, sent) ? new BufferingClientHttpRequestFactory(factory) : factory,
                            sent,
                            body)));
        }
        // The guard is called by another interceptor, or an earlier one has replaced the request.
        List<Object> later = new ArrayList<>();
        if (Fields.get(execution, "iterator") instanceof Iterator<?> rest) {
            rest.forEachRemaining(later::add);
        }
        return attempt -> new LaterInterceptors(later, execution);
    }

    @Override
    public ClientHttpResponse execute(HttpRequest request, byte[] body) throws IOException {
        if (interceptors.isEmpty()) {
            return last.execute(request, body);
        }
        return ((ClientHttpRequestInterceptor) interceptors.get(0))
                .intercept(request, body, new LaterInterceptors(interceptors.subList(1, interceptors.size()), last));
    }

    /** Spring 7's {@code bufferContent}. */
    @SuppressWarnings("unchecked")
    private static boolean isBuffered(HttpRequest original, HttpRequest sent) {
        return Fields.get(original, "bufferingPredicate") instanceof BiPredicate<?, ?> predicate
                && ((BiPredicate<URI, HttpMethod>) predicate).test(sent.getURI(), sent.getMethod());
    }
}
