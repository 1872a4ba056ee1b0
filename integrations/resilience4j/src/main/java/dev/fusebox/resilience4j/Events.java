package dev.fusebox.resilience4j;

import io.github.resilience4j.core.EventProcessor;
import io.github.resilience4j.core.EventPublisher;
import java.util.function.Supplier;

/** Tells a stock decorator's listeners of what was decided in its place. */
final class Events {
    private Events() {}

    /** Each of Resilience4j's own publishers is also what processes its events. */
    static <E> void publish(EventPublisher<E> publisher, Supplier<? extends E> event) {
        if (publisher instanceof EventProcessor<E> processor && processor.hasConsumers()) {
            processor.processEvent(event.get());
        }
    }
}
