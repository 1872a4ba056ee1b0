package dev.fusebox.feign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.testing.HttpScenarios;
import dev.fusebox.testing.ScriptedServer;
import feign.Feign;
import feign.Response;
import feign.Retryer;
import feign.hc5.ApacheHttp5Client;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.util.Map;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ApacheClientTest extends HttpScenarios {
    private final PoolingHttpClientConnectionManager pool = PoolingHttpClientConnectionManagerBuilder.create()
            .setMaxConnPerRoute(2)
            .build();
    private final CloseableHttpClient apache = HttpClients.custom()
            .setConnectionManager(pool)
            .disableAutomaticRetries()
            .build();
    private final Items items = Feign.builder()
            .retryer(Retryer.NEVER_RETRY)
            .client(new ApacheHttp5Client(apache))
            .addCapability(FuseboxCapability.of(fusebox))
            .target(Items.class, server.origin());

    @AfterEach
    void noConnectionHasLeaked() throws IOException {
        try (apache) {
            assertThat(pool.getTotalStats().getLeased()).isZero();
        }
    }

    @Override
    protected String template() {
        return " /items/{id}";
    }

    @Override
    protected Reply send(String method, String idempotencyKey) {
        return DefaultClientTest.replyOf(items, method, idempotencyKey);
    }

    @Test
    void aBodyThatWasReadLeavesItsConnectionInThePool() throws Exception {
        server.answers(200);

        get();

        assertThat(pool.getTotalStats().getAvailable()).isOne();
    }

    @Test
    void aStreamThatOutlastsTheSocketsTimeoutFailsAndDoesNotJustEnd() throws Exception {
        server.answers(200);
        get();
        policy("300ms", Map.of("maxAttempts", 10));
        server.answers(ScriptedServer.PAUSED_EVENTS);

        try (Response response = items.open("42")) {
            assertThatThrownBy(response.body().asInputStream()::readAllBytes)
                    .isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Override
    protected boolean abortsRequests() {
        return false;
    }
}
