package dev.fusebox.spring;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.StreamingHttpOutputMessage;
import org.springframework.http.client.AbstractClientHttpRequest;
import org.springframework.http.client.ClientHttpRequestFactory;
import org.springframework.http.client.ClientHttpResponse;
import org.springframework.util.FastByteArrayOutputStream;

/** A guarded request whose body is written straight to the connection. It is retried if the body says that it can be. */
final class StreamedRequest extends AbstractClientHttpRequest implements StreamingHttpOutputMessage {
    private final FuseboxRequestInterceptor guard;
    private final ClientHttpRequestFactory factory;
    private final URI uri;
    private final HttpMethod method;
    private @Nullable FastByteArrayOutputStream written;
    private @Nullable Body body;

    StreamedRequest(FuseboxRequestInterceptor guard, ClientHttpRequestFactory factory, URI uri, HttpMethod method) {
        this.guard = guard;
        this.factory = factory;
        this.uri = uri;
        this.method = method;
    }

    @Override
    public HttpMethod getMethod() {
        return method;
    }

    @Override
    public URI getURI() {
        return uri;
    }

    @Override
    public void setBody(Body given) {
        assertNotExecuted();
        body = given;
    }

    @Override
    protected OutputStream getBodyInternal(HttpHeaders headers) {
        if (written == null) {
            written = new FastByteArrayOutputStream();
            body = new OutgoingRequests.Bytes(written::writeTo);
        }
        return written;
    }

    @Override
    protected ClientHttpResponse executeInternal(HttpHeaders headers) throws IOException {
        Body source = body;
        String endpoint = guard.nameOf(this);
        if (endpoint == null) {
            return OutgoingRequests.withBody(factory, this, source).execute();
        }
        return guard.send(
                endpoint,
                this,
                source == null || (source.repeatable() && !Iterators.areHeldBy(source)),
                attempt -> attempt.execute(OutgoingRequests.withBody(
                        factory, this, source == null ? null : new CallersBody(source, attempt.context()))));
    }
}
