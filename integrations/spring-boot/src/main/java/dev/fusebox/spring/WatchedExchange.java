package dev.fusebox.spring;

import dev.fusebox.spi.AttemptContext;
import dev.fusebox.spi.HttpReply;
import dev.fusebox.spi.PushedBody;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.FlowAdapters;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.web.reactive.function.BodyExtractors;
import org.springframework.web.reactive.function.client.ClientResponse;
import reactor.core.publisher.Flux;

/** A WebClient's response, whose body times out if it stalls, and counts as a failure if it breaks off. Nothing is read ahead. */
final class WatchedExchange implements HttpReply {
    /** A discarded body that ends within this time leaves its connection fit for another request. */
    private static final Duration DRAIN = Duration.ofMillis(100);

    private final PushedBody<DataBuffer> watched = new PushedBody<>(DataBufferUtils::release);
    private final AtomicBoolean subscribed = new AtomicBoolean();
    private final ClientResponse original;
    private final ClientResponse response;

    WatchedExchange(ClientResponse original, String method, AttemptContext attempt) {
        this.original = original;
        if (needsWatch(method)) {
            watched.watch(attempt);
            response = original.mutate().body(decoded -> body()).build();
        } else {
            response = original;
        }
    }

    ClientResponse response() {
        return response;
    }

    @Override
    public int status() {
        return original.statusCode().value();
    }

    @Override
    public @Nullable String header(String name) {
        return original.headers().asHttpHeaders().getFirst(name);
    }

    @Override
    public void close() {
        watched.abort(new CancellationException("The response was discarded"));
        original.releaseBody().timeout(DRAIN).onErrorComplete().subscribe();
    }

    /** WebClient subscribes a second time, to release what its caller may have left. That is no reader. */
    private Flux<DataBuffer> body() {
        return Flux.deferContextual(context -> {
            Flux<DataBuffer> buffers = original.body(BodyExtractors.toDataBuffers());
            if (subscribed.getAndSet(true)) {
                return buffers;
            }
            Flow.Publisher<DataBuffer> source = FlowAdapters.toFlowPublisher(buffers.contextWrite(context));
            return FlowAdapters.<DataBuffer>toPublisher(reader -> source.subscribe(watched.readBy(reader)));
        });
    }
}
