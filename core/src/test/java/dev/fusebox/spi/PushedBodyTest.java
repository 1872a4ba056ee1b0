package dev.fusebox.spi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.CallTimeoutException;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Flow;
import org.junit.jupiter.api.Test;

class PushedBodyTest {
    private final List<String> events = new ArrayList<>();
    private final PushedBody<String> body = new PushedBody<>(item -> events.add("released " + item));
    private final Flow.Subscriber<String> network = body.readBy(new Reader());
    private Flow.Subscription demand;
    private Runnable whileReading = () -> {};
    private Runnable abort;
    private boolean stalled;

    @Test
    void theReaderWaitsOnlyWhileItHasAskedForMoreAndIsNotBusy() {
        watch();
        subscribe();
        assertThat(events).isEmpty();

        demand.request(2);
        network.onNext("a");
        network.onNext("b");
        network.onComplete();

        assertThat(events).containsExactly("waiting", "a", "waiting", "b", "ended", "complete");
    }

    @Test
    void askingForEverythingTwiceDoesNotOverflow() {
        subscribe();
        demand.request(Long.MAX_VALUE);
        demand.request(Long.MAX_VALUE);
        watch();

        assertThat(events).containsExactly("waiting");
    }

    @Test
    void anItemThatRacesWithAStallIsReleasedAndTheReaderHearsOnce() {
        watch();
        subscribe();
        demand.request(5);

        stalled = true;
        network.onNext("late");
        abort.run();
        network.onComplete();

        assertThat(events).containsExactly("waiting", "ended", "cancelled", "error stalled", "released late");
    }

    @Test
    void anAbortDuringADeliveryIsSignalledAfterIt() {
        subscribe();
        demand.request(1);
        whileReading = () -> body.abort(new IOException("gone"));

        network.onNext("a");

        assertThat(events).containsExactly("cancelled", "a", "error gone");
    }

    @Test
    void anAbortBeforeTheReaderHasComeIsSignalledWhenItDoes() {
        body.abort(new IOException("gone"));

        subscribe();

        assertThat(events).containsExactly("cancelled", "error gone");
    }

    @Test
    void aBodyThatBrokeBeforeItsAttemptReturnedIsStillAFailure() {
        subscribe();
        network.onError(new IOException("reset"));

        watch();

        assertThat(events).containsExactly("error reset", "failed reset");
    }

    private void watch() {
        body.watch((AttemptContext) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {AttemptContext.class}, (proxy, watchBody, arguments) -> {
                    abort = (Runnable) arguments[0];
                    return new Watch();
                }));
    }

    private void subscribe() {
        network.onSubscribe(new Flow.Subscription() {
            @Override
            public void request(long count) {}

            @Override
            public void cancel() {
                events.add("cancelled");
            }
        });
    }

    private final class Reader implements Flow.Subscriber<String> {
        @Override
        public void onSubscribe(Flow.Subscription subscription) {
            demand = subscription;
        }

        @Override
        public void onNext(String item) {
            whileReading.run();
            events.add(item);
        }

        @Override
        public void onError(Throwable cause) {
            events.add("error " + cause.getMessage());
        }

        @Override
        public void onComplete() {
            events.add("complete");
        }
    }

    private final class Watch implements BodyWatch {
        @Override
        public void waiting() {
            events.add("waiting");
        }

        @Override
        public boolean received() {
            return !stalled;
        }

        @Override
        public void ended() {
            events.add("ended");
        }

        @Override
        public void failed(Throwable cause) {
            events.add("failed " + cause.getMessage());
        }

        @Override
        public CallTimeoutException timeoutException() {
            return new CallTimeoutException("shop/GET", "stalled", null);
        }
    }
}
