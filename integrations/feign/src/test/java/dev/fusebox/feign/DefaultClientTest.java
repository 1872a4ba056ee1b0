package dev.fusebox.feign;

import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.fusebox.testing.HttpStreamingScenarios;
import feign.Feign;
import feign.FeignException;
import feign.Retryer;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;

/** Feign on HttpURLConnection. {@link RetriesTest} has the cases with Feign's own retryer. */
class DefaultClientTest extends HttpStreamingScenarios {
    private static final String NO_UPLOADS = "Feign holds a request's whole body in memory";

    @BeforeEach
    void skipHugeBodies() {
        assumeFalse(Boolean.getBoolean("streaming"), NO_UPLOADS);
    }

    @Override
    protected String template() {
        return " /items/{id}";
    }

    @Override
    protected Reply send(String method, String idempotencyKey) {
        return replyOf(items(), method, idempotencyKey);
    }

    @Override
    protected InputStream open() throws IOException {
        return items().open("42").body().asInputStream();
    }

    @Override
    protected int upload(InputStream body) {
        return abort(NO_UPLOADS);
    }

    /** The interrupt is noticed only when the wait for the server ends. */
    @Override
    protected Runnable start() {
        FutureTask<Reply> call = new FutureTask<>(this::get);
        new Thread(call).start();
        return () -> {
            call.cancel(true);
            server.resume();
        };
    }

    private Items items() {
        return Feign.builder()
                .retryer(Retryer.NEVER_RETRY)
                .addCapability(FuseboxCapability.of(fusebox))
                .target(Items.class, server.origin());
    }

    /** A successful body starts with its status. */
    static Reply replyOf(Items items, String method, String idempotencyKey) {
        try {
            String body = switch (method) {
                case "GET" -> items.get("42");
                case "PUT" -> items.put("42", "order");
                default -> items.post("42", idempotencyKey, "order");
            };
            return new Reply(Integer.parseInt(body.substring(0, 3)), body);
        } catch (FeignException e) {
            if (e.status() < 400) {
                throw e;
            }
            FeignException whole = e.getCause() instanceof FeignException inside ? inside : e;
            return new Reply(e.status(), whole.contentUTF8());
        }
    }
}
