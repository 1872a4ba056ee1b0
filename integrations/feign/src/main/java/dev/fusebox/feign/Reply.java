package dev.fusebox.feign;

import dev.fusebox.spi.HttpReply;
import feign.Response;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an attempt got.
 *
 * @param body null if nothing is left to read from the connection
 */
record Reply(Response response, @Nullable ResponseStream body) implements HttpReply {
    static Reply of(Response response, @Nullable AttemptOptions options) throws IOException {
        Response.Body body = response.body();
        if (body == null || body.isRepeatable()) {
            return new Reply(response, null);
        }
        try {
            ResponseStream stream = new ResponseStream(body, options);
            return new Reply(response.toBuilder().body(stream, body.length()).build(), stream);
        } catch (IOException | RuntimeException e) {
            response.close();
            throw e;
        }
    }

    @Override
    public int status() {
        return response.status();
    }

    @Override
    public @Nullable String header(String name) {
        return response.headers().getOrDefault(name, List.of()).stream()
                .findFirst()
                .orElse(null);
    }

    @Override
    public void close() {
        if (body == null) {
            response.close();
        } else {
            body.discard();
        }
    }
}
