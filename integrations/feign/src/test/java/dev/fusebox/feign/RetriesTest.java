package dev.fusebox.feign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.RateLimitedException;
import dev.fusebox.testing.ScriptedServer.Answer;
import feign.AsyncFeign;
import feign.Feign;
import feign.FeignException;
import feign.RetryableException;
import feign.Retryer;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RetriesTest extends FeignFixture {
    private final AtomicInteger sent = new AtomicInteger();
    private final Items unreachable = guarded()
            .retryer(new Retryer.Default(1, 1, 5))
            .client((request, options) -> {
                sent.incrementAndGet();
                throw new IOException("Connection reset");
            })
            .target(Items.class, server.origin());

    @Test
    void feignsRetryerWorksUntilAPolicyHasRetries() {
        assertThatThrownBy(() -> unreachable.get("42")).isInstanceOf(RetryableException.class);
        assertThat(sent.getAndSet(0)).isEqualTo(5);

        retryPolicy();
        assertThatThrownBy(() -> unreachable.get("42")).isInstanceOf(RetryableException.class);
        assertThat(sent).hasValue(3);
    }

    @Test
    void feignsRetryerDoesNotRepeatAPostThatThePolicyWouldNot() {
        retryPolicy();

        assertThatThrownBy(() -> unreachable.post("42", null, "order")).isInstanceOf(RetryableException.class);
        assertThatThrownBy(() -> unreachable.post("42", " ", "order")).isInstanceOf(RetryableException.class);

        assertThat(sent).hasValue(2);
    }

    @Test
    void feignsRetryerDoesNotRepeatARetryAfterThatThePolicyHasHonoured() {
        retryPolicy();
        server.answers(new Answer(503, "0"));
        Items items =
                Feign.builder().addCapability(FuseboxCapability.of(fusebox)).target(Items.class, server.origin());

        assertThatThrownBy(() -> items.get("42")).isInstanceOf(RetryableException.class);

        assertThat(server.requests).hasSize(3);
    }

    @Test
    void feignsRetryerDoesNotRepeatARejection() {
        policy("rateLimit", Map.of("calls", 100, "per", "1h"));
        server.answers(new Answer(429, "3600"));
        Items items = guarded().retryer(new Retryer.Default(1, 1, 5)).target(Items.class, server.origin());

        assertThatThrownBy(() -> items.get("42")).isInstanceOf(RateLimitedException.class);

        assertThat(server.requests).hasSize(1);
    }

    @Test
    void anErrorDecoderMayStillRepeatA401() {
        retryPolicy();
        server.answers(401, 200);
        Items items = guarded()
                .errorDecoder((method, response) -> new RetryableException(
                        response.status(),
                        "New token",
                        response.request().httpMethod(),
                        (Long) null,
                        response.request()))
                .target(Items.class, server.origin());

        assertThat(items.get("42")).startsWith("200");
    }

    @Test
    void aGetWithABodyGoesOutAsAPostAndIsNotRetried() {
        retryPolicy();
        server.answers(503, 200);
        Items items = guarded().target(Items.class, server.origin());

        assertThatThrownBy(() -> items.searchByBody("shoes")).isInstanceOf(FeignException.ServiceUnavailable.class);

        assertThat(server.requests).containsExactly("POST shoes");
    }

    @Test
    void anAsynchronousClientIsRefused() {
        assertThatThrownBy(AsyncFeign.builder().addCapability(FuseboxCapability.of(fusebox))::build)
                .rootCause()
                .hasMessageContaining("cannot guard AsyncFeign");
    }
}
