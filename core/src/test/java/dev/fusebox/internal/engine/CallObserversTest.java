package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.Guard;
import dev.fusebox.Policy;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.RetryPolicy;
import dev.fusebox.internal.endpoint.EndpointObserver;
import dev.fusebox.internal.policy.VersionedPolicy;
import dev.fusebox.spi.CallEvent;
import dev.fusebox.spi.CallObserver;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CallObserversTest extends EngineFixture {
    private final List<CallEvent> events = new ArrayList<>();

    @Test
    void aBlockingSuccessAsksNoObserver() {
        List<String> asked = new ArrayList<>();
        Guard observed = observedBy(() -> {
            asked.add("asked");
            return events::add;
        });

        observed.idempotent().call(() -> "ok", failure -> "spare");

        assertThat(asked).isEmpty();
    }

    @Test
    void observersThatThrowStopNeitherTheCallNorTheNextObserver() throws Exception {
        Guard observed = observedBy(
                () -> {
                    throw new NoClassDefFoundError();
                },
                () -> event -> {
                    throw new IllegalStateException();
                },
                () -> null,
                () -> events::add);

        assertThat(observed.call(EngineFixture::broken, failure -> "spare")).isEqualTo("spare");
        assertThat(events).extracting(CallEvent::kind).containsExactly(CallEvent.Kind.FALLBACK);
    }

    @Test
    void aRetryAndItsRejectionHaveTheNumberOfTheAttemptThatWasToFollow() {
        Engine observed = engineWith(() -> events::add);
        Policy policy = Policy.builder("payments", ENDPOINT)
                .retry(RetryPolicy.builder().maxAttempts(5).build())
                .rateLimit(RateLimitPolicy.builder(2).per(seconds(3600)).build())
                .build();
        observed.apply(List.of(new VersionedPolicy(policy, 1)), List.of());

        assertThatThrownBy(() -> observed.guard(ENDPOINT).idempotent().call(EngineFixture::broken))
                .isInstanceOf(IOException.class);

        assertThat(events)
                .extracting(event -> event.kind() + " " + event.attempt().orElseThrow())
                .containsExactly("RETRY 2", "RETRY 3", "REJECTION 3");
    }

    private Guard observedBy(CallObserver... observers) {
        return engineWith(observers).guard(ENDPOINT);
    }

    private Engine engineWith(CallObserver... observers) {
        return new Engine(
                "checkout",
                "checkout-1",
                time,
                EndpointObserver.NONE,
                List.of(),
                List.of(observers),
                System.getLogger("dev.fusebox"));
    }
}
