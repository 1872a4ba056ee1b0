package dev.fusebox.opentelemetry;

import dev.fusebox.spi.CallEvent;
import dev.fusebox.spi.CallObserver;
import io.opentelemetry.api.trace.Span;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Shows each rejection, retry, hedge, timeout, fallback and drill as an event on the span that was current when the call began. It
 * starts no span and changes no span's status, and does nothing for a span that is not recorded. Thread-safe.
 *
 * <pre>{@code
 * Fusebox fusebox = Fusebox.builder("checkout").observe(new FuseboxTracing()).build();
 * }</pre>
 */
public final class FuseboxTracing implements CallObserver {
    public FuseboxTracing() {}

    @Override
    public @Nullable Consumer<CallEvent> capture() {
        Span span = Span.current();
        return span.isRecording() ? event -> span.addEvent(SpanEvents.name(event), SpanEvents.attributes(event)) : null;
    }
}
