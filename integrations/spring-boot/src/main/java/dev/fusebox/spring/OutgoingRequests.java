package dev.fusebox.spring;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpRequest;
import org.springframework.http.StreamingHttpOutputMessage;
import org.springframework.http.StreamingHttpOutputMessage.Body;
import org.springframework.http.client.ClientHttpRequest;
import org.springframework.http.client.ClientHttpRequestFactory;

/** Makes the request that one attempt sends, since each of Spring's can be executed only once. */
final class OutgoingRequests {
    record Bytes(Body source) implements Body {
        @Override
        public void writeTo(OutputStream out) throws IOException {
            source.writeTo(out);
        }

        @Override
        public boolean repeatable() {
            return true;
        }
    }

    private OutgoingRequests() {}

    static ClientHttpRequest withBody(ClientHttpRequestFactory factory, HttpRequest model, @Nullable Body body)
            throws IOException {
        ClientHttpRequest request = factory.createRequest(model.getURI(), model.getMethod());
        model.getHeaders().forEach((name, values) -> request.getHeaders().addAll(name, values));
        request.getAttributes().putAll(model.getAttributes());
        if (body != null && request instanceof StreamingHttpOutputMessage streaming) {
            streaming.setBody(body);
        } else if (body != null) {
            body.writeTo(request.getBody());
        }
        return request;
    }

    /** An interceptor may have changed the body's length. */
    static ClientHttpRequest withBytes(ClientHttpRequestFactory factory, HttpRequest model, byte[] body)
            throws IOException {
        if (body.length == 0) {
            return withBody(factory, model, null);
        }
        ClientHttpRequest request = withBody(factory, model, new Bytes(out -> out.write(body)));
        if (request.getHeaders().getContentLength() >= 0) {
            request.getHeaders().setContentLength(body.length);
        }
        return request;
    }
}
