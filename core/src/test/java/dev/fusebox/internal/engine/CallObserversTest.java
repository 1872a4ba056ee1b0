package dev.fusebox.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.Guard;
import dev.fusebox.internal.endpoint.EndpointObserver;
import dev.fusebox.spi.CallEvent;
import dev.fusebox.spi.CallObserver;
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

    private Guard observedBy(CallObserver... observers) {
        return new Engine(
                        "checkout",
                        "checkout-1",
                        time,
                        EndpointObserver.NONE,
                        List.of(),
                        List.of(observers),
                        System.getLogger("dev.fusebox"))
                .guard(ENDPOINT);
    }
}
