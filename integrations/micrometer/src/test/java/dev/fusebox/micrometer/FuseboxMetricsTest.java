package dev.fusebox.micrometer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.fusebox.BulkheadPolicy;
import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.Permit;
import dev.fusebox.Policy;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.Statistics;
import dev.fusebox.Verdict;
import dev.fusebox.testing.FuseboxExtension;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FuseboxMetricsTest {
    @RegisterExtension
    final FuseboxExtension kit = FuseboxExtension.create();

    private final Fusebox fusebox = kit.fusebox();
    private final MeterRegistry registry = new SimpleMeterRegistry();

    @Test
    void anEndpointThatComesLaterGetsItsMeters() {
        FuseboxMetrics metrics = new FuseboxMetrics(fusebox);
        metrics.bindTo(registry);
        kit.setPolicies(Policy.builder("all", "*")
                .bulkhead(BulkheadPolicy.builder(7).build())
                .build());
        Guard guard = fusebox.guard("e");
        try (Permit slow = guard.acquire()) {
            kit.advance(Duration.ofMillis(10));
            slow.complete(Verdict.SUCCESS);
        }
        Permit running = guard.acquire();
        kit.forceOpen("e");
        guard.call(() -> "no", failure -> "fallback");

        await().ignoreExceptions()
                .untilAsserted(
                        () -> assertThat(values("fusebox.bulkhead.limit")).containsExactly(7.0));

        assertThat(values("fusebox.circuit.state", "state", "open")).containsExactly(1.0);
        assertThat(values("fusebox.calls", "outcome", "success")).containsExactly(1.0);
        assertThat(values("fusebox.calls", "outcome", "rejected-forced")).containsExactly(1.0);
        assertThat(values("fusebox.fallbacks")).containsExactly(1.0);
        assertThat(values("fusebox.bulkhead.running")).containsExactly(1.0);
        assertThat(values("fusebox.attempts", "outcome", "success")).containsExactly(1.0, 0.01);
        assertThat(values("fusebox.attempts.within", "le", "0.004194304")).containsExactly(0.0);
        assertThat(values("fusebox.attempts.within", "le", "0.016777216")).containsExactly(1.0);
        running.close();
        metrics.close();
        assertThat(registry.getMeters()).isEmpty();
    }

    @Test
    void whatARateLimitRejectsIsCountedApartFromWhatItOnlyObserves() {
        RateLimitPolicy.Builder limit = RateLimitPolicy.builder(1);
        kit.setPolicies(Policy.builder("all", "*").rateLimit(limit.build()).build());
        call("e", 1);
        fusebox.guard("e").call(() -> "no", rejection -> "fallback");
        kit.setPolicies(Policy.builder("all", "*")
                .rateLimit(limit.observeOnly(true).build())
                .build());
        call("e", 2);

        try (FuseboxMetrics metrics = new FuseboxMetrics(fusebox)) {
            metrics.bindTo(registry);

            assertThat(values("fusebox.calls", "outcome", "rejected-rate-limit"))
                    .containsExactly(1.0);
            assertThat(values("fusebox.ratelimit.exceeded")).containsExactly(2.0);
        }
    }

    @Test
    void theNumberOfEndpointsWithMetersIsBounded() {
        IntStream.range(0, 10).forEach(number -> fusebox.guard("e" + number));

        try (FuseboxMetrics metrics = new FuseboxMetrics(fusebox, 3)) {
            metrics.bindTo(registry);

            assertThat(metered()).hasSize(3);
        }
    }

    /** Those of Prometheus, its Operator and its usual Kubernetes rules, and those that Datadog reserves. */
    @Test
    void noTagIsOneThatAScraperSets() {
        call("e", 1);

        try (FuseboxMetrics metrics = new FuseboxMetrics(fusebox)) {
            metrics.bindTo(registry);

            assertThat(registry.getMeters())
                    .flatExtracting(meter -> meter.getId().getTags())
                    .extracting(Tag::getKey)
                    .contains("circuit")
                    .doesNotContain("job", "instance", "endpoint", "service", "namespace", "pod", "container", "node")
                    .doesNotContain("host", "device", "source", "env", "version");
        }
    }

    @Test
    void namesWithIdsGiveWayToARealEndpointAndToAnOpenOneButNotToEachOther() {
        IntStream.range(0, 3).forEach(id -> call("orders/" + id, 1));
        try (FuseboxMetrics metrics = refreshedByTheTestAlone(3)) {
            metrics.bindTo(registry);
            IntStream.range(3, 50).forEach(id -> call("orders/" + id, 1));
            metrics.findEndpoints();
            assertThat(metered()).containsExactlyInAnyOrder("orders/0", "orders/1", "orders/2");

            call("e", 5);
            fusebox.guard("open");
            kit.forceOpen("open");
            metrics.findEndpoints();

            assertThat(metered()).hasSize(3).contains("e", "open");
            assertThat(values("fusebox.calls", "outcome", "success")).containsExactly(5.0);
        }
    }

    @Test
    void theMetersOfAnEvictedEndpointAreRemoved() {
        call("orders/first", 1);
        try (FuseboxMetrics metrics = refreshedByTheTestAlone(3)) {
            metrics.bindTo(registry);
            assertThat(metered()).containsExactly("orders/first");

            IntStream.range(0, 5000).forEach(id -> call("orders/" + id, 1));
            kit.advance(Duration.ofHours(1));
            call("e", 10);
            metrics.findEndpoints();

            assertThat(fusebox.statistics()).extracting(Statistics::endpoint).doesNotContain("orders/first");
            assertThat(metered()).containsExactlyInAnyOrder("e", "(overflow)");
        }
    }

    private FuseboxMetrics refreshedByTheTestAlone(int maxEndpoints) {
        return new FuseboxMetrics(fusebox, maxEndpoints, Duration.ofDays(1));
    }

    private void call(String endpoint, int times) {
        IntStream.range(0, times).forEach(time -> fusebox.guard(endpoint).call(() -> "ok"));
    }

    private List<String> metered() {
        return registry.getMeters().stream()
                .map(meter -> meter.getId().getTag("circuit"))
                .distinct()
                .toList();
    }

    private List<Double> values(String name, String... tags) {
        List<Double> values = new ArrayList<>();
        registry.get(name).tags(tags).tag("circuit", "e").meter().measure().forEach(one -> values.add(one.getValue()));
        return values;
    }
}
