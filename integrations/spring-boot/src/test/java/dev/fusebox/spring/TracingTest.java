package dev.fusebox.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.fusebox.Fusebox;
import dev.fusebox.Guarded;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SpanProcessor;
import io.opentelemetry.sdk.trace.data.EventData;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.net.ConnectException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.context.annotation.ImportCandidates;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.util.ClassUtils;
import org.springframework.web.client.RestClient;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Mono;

/** Spring Boot's own tracing, through Micrometer's bridge to the real SDK. */
@Timeout(60)
class TracingTest {
    /** Their packages differ between Spring Boot 3 and 4. */
    private static final String NEEDED =
            ".*\\.(Fusebox|Observation|MicrometerTracing|OpenTelemetry(Sdk|Tracing)?)AutoConfiguration";

    private final InMemorySpanExporter exporter = InMemorySpanExporter.create();
    private final List<SpanData> spans = new ArrayList<>();
    private final ApplicationContextRunner application = new ApplicationContextRunner()
            .withConfiguration(
                    AutoConfigurations.of(ImportCandidates.load(AutoConfiguration.class, null).getCandidates().stream()
                            .filter(name -> name.matches(NEEDED))
                            .map(name -> ClassUtils.resolveClassName(name, null))
                            .toArray(Class<?>[]::new)))
            .withBean(SpanProcessor.class, () -> SimpleSpanProcessor.create(exporter))
            .withUserConfiguration(Catalog.class)
            .withPropertyValues(
                    "spring.application.name=shop",
                    "management.tracing.sampling.probability=1",
                    "fusebox.url=",
                    "fusebox.defaults.all.endpoint=*",
                    "fusebox.defaults.all.retry.max-attempts=2",
                    "fusebox.defaults.all.retry.base-delay=1ms",
                    "fusebox.defaults.slow.endpoint=price",
                    "fusebox.defaults.slow.timeout.per-attempt=20ms");

    static class Catalog {
        @Guarded(value = "item", idempotent = true, isolated = true, fallback = "spare")
        public String item(ObservationRegistry observations) {
            Observation.start("attempt", observations).stop();
            throw new IllegalStateException();
        }

        String spare(ObservationRegistry observations) {
            return "spare";
        }

        @Guarded(value = "price", idempotent = true, fallback = "sparePrice")
        public Mono<String> price() {
            return Mono.never();
        }

        Mono<String> sparePrice() {
            return Mono.just("spare");
        }
    }

    @Test
    void anIsolatedMethodShowsOnTheRequestsSpanAndItsOwnSpansAreChildren() {
        run(application, TracingTest::requestItem);

        SpanData request = request();
        assertThat(request.getEvents())
                .extracting(EventData::getName)
                .containsExactly("fusebox.retry", "fusebox.fallback");
        assertThat(request.getEvents().get(0).getAttributes().get(AttributeKey.stringKey("fusebox.policy.name")))
                .isEqualTo("all");
        assertThat(spans)
                .filteredOn(span -> span.getName().equals("attempt"))
                .extracting(SpanData::getParentSpanId)
                .containsExactly(request.getSpanId(), request.getSpanId());
    }

    @Test
    void aMonoShowsOnASpanThatOnlyReactorsContextHolds() {
        run(application, (catalog, observations) -> {
            Observation request = Observation.start("request", observations);
            catalog.price()
                    .contextWrite(context -> context.put("micrometer.observation", request))
                    .block();
            request.stop();
            assertThat(observations.getCurrentObservation()).isNull();
        });

        assertThat(request().getEvents())
                .extracting(EventData::getName)
                .containsExactly("fusebox.timeout", "fusebox.retry", "fusebox.timeout", "fusebox.fallback");
    }

    @Test
    void theRetryOfEitherHttpClientShowsOnItsClientSpan() {
        application.run(context -> {
            Fusebox fusebox = context.getBean(Fusebox.class);
            ObservationRegistry observations = context.getBean(ObservationRegistry.class);
            RestClient blocking = RestClient.builder()
                    .observationRegistry(observations)
                    .requestInterceptor(FuseboxRequestInterceptor.of(fusebox))
                    .requestInterceptor((request, body, execution) -> {
                        throw new ConnectException();
                    })
                    .build();
            WebClient reactive = WebClient.builder()
                    .observationRegistry(observations)
                    .filter(FuseboxExchangeFilter.of(fusebox))
                    .exchangeFunction(request -> Mono.error(new ConnectException()))
                    .build();

            assertThatThrownBy(() -> blocking.get()
                            .uri("http://localhost/items")
                            .retrieve()
                            .toBodilessEntity())
                    .hasRootCauseInstanceOf(ConnectException.class);
            assertThatThrownBy(() -> reactive.get()
                            .uri("http://localhost/items")
                            .retrieve()
                            .toBodilessEntity()
                            .block())
                    .hasRootCauseInstanceOf(ConnectException.class);

            await().untilAsserted(() -> assertThat(exporter.getFinishedSpanItems())
                    .hasSize(2)
                    .allSatisfy(span -> assertThat(span.getEvents())
                            .extracting(EventData::getName)
                            .containsOnlyOnce("fusebox.retry")));
        });
    }

    @Test
    void itCanBeSwitchedOff() {
        run(application.withPropertyValues("fusebox.tracing.enabled=false"), TracingTest::requestItem);

        assertThat(request().getEvents()).isEmpty();
    }

    private static void requestItem(Catalog catalog, ObservationRegistry observations) {
        Observation.createNotStarted("request", observations)
                .observe(() -> assertThat(catalog.item(observations)).isEqualTo("spare"));
    }

    /** The spans are kept first, since the exporter forgets them as the application closes. */
    private void run(ApplicationContextRunner runner, BiConsumer<Catalog, ObservationRegistry> request) {
        runner.run(context -> {
            request.accept(context.getBean(Catalog.class), context.getBean(ObservationRegistry.class));
            spans.addAll(exporter.getFinishedSpanItems());
        });
    }

    private SpanData request() {
        return spans.stream()
                .filter(span -> span.getName().equals("request"))
                .findFirst()
                .orElseThrow();
    }
}
