package dev.fusebox.opentelemetry;

import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.Policy;
import dev.fusebox.testing.FuseboxExtension;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.EventData;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The real SDK, and a traced agent whose time the test moves. */
@Timeout(60)
abstract class TracedFixture {
    static final String ENDPOINT = "payments/charge";

    private final Fusebox.Builder builder = Fusebox.builder("checkout").observe(new FuseboxTracing());

    @RegisterExtension
    final FuseboxExtension kit = FuseboxExtension.of(builder);

    final Guard guard = kit.fusebox().guard(ENDPOINT);
    final InMemorySpanExporter exporter = InMemorySpanExporter.create();
    final Tracer tracer = SdkTracerProvider.builder()
            .addSpanProcessor(SimpleSpanProcessor.create(exporter))
            .build()
            .get("test");
    final Span caller = tracer.spanBuilder("caller").startSpan();

    /** The caller's span is current only meanwhile, and stays open until it is read. */
    <T> T asCaller(Supplier<T> call) {
        try (Scope scope = caller.makeCurrent()) {
            return call.get();
        }
    }

    SpanData exported(String name) {
        caller.end();
        return exporter.getFinishedSpanItems().stream()
                .filter(span -> span.getName().equals(name))
                .findFirst()
                .orElseThrow();
    }

    List<String> eventNames() {
        return exported("caller").getEvents().stream().map(EventData::getName).toList();
    }

    Map<String, Object> attributesOf(int event) {
        Map<String, Object> attributes = new HashMap<>();
        exported("caller")
                .getEvents()
                .get(event)
                .getAttributes()
                .forEach((key, value) -> attributes.put(key.getKey(), value));
        return attributes;
    }

    /** The attributes that every event has, and then more keys and values. */
    static Map<String, Object> under(String policy, long version, Object... more) {
        Map<String, Object> attributes = new HashMap<>(
                Map.of("fusebox.endpoint", ENDPOINT, "fusebox.policy.name", policy, "fusebox.policy.version", version));
        for (int i = 0; i < more.length; i += 2) {
            attributes.put((String) more[i], more[i + 1]);
        }
        return attributes;
    }

    static Policy.Builder payments() {
        return Policy.builder("payments", "payments/*");
    }

    static String broken() throws IOException {
        throw new IOException("card 4111 was refused");
    }
}
