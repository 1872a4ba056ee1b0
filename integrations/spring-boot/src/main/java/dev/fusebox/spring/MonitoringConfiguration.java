package dev.fusebox.spring;

import dev.fusebox.Fusebox;
import dev.fusebox.micrometer.FuseboxMetrics;
import dev.fusebox.opentelemetry.FuseboxTracing;
import dev.fusebox.spi.HealthDetails;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;

/** Meters, span events and health details. The health is always up: neither an open circuit nor a lost link is mended by a restart. */
final class MonitoringConfiguration {
    @ConditionalOnClass(MeterRegistry.class)
    static class Metrics {
        @Bean
        @ConditionalOnMissingBean
        FuseboxMetrics fuseboxMetrics(Fusebox fusebox) {
            return new FuseboxMetrics(fusebox);
        }
    }

    /** Micrometer Tracing's bridge, OpenTelemetry's starter and its Java agent all make their spans current through this API. */
    @ConditionalOnClass(name = "io.opentelemetry.api.trace.Span")
    @ConditionalOnProperty(name = "fusebox.tracing.enabled", matchIfMissing = true)
    static class Tracing {
        @Bean
        @ConditionalOnMissingBean
        FuseboxTracing fuseboxTracing() {
            return new FuseboxTracing();
        }
    }

    @ConditionalOnClass(HealthIndicator.class)
    static class Boot3Health {
        @Bean
        HealthIndicator fuseboxHealthIndicator(Fusebox fusebox) {
            return () -> Health.up().withDetails(HealthDetails.of(fusebox)).build();
        }
    }

    @ConditionalOnClass(org.springframework.boot.health.contributor.HealthIndicator.class)
    static class Boot4Health {
        @Bean
        org.springframework.boot.health.contributor.HealthIndicator fuseboxHealthIndicator(Fusebox fusebox) {
            return () -> org.springframework.boot.health.contributor.Health.up()
                    .withDetails(HealthDetails.of(fusebox))
                    .build();
        }
    }

    private MonitoringConfiguration() {}
}
