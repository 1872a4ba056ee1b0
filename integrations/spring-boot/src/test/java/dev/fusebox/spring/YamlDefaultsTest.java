package dev.fusebox.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.DecisionScope;
import dev.fusebox.Fusebox;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.EffectivePolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.ConfigDataApplicationContextInitializer;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

/** Files that Spring Boot itself finds and loads. */
class YamlDefaultsTest {
    @TempDir
    Path directory;

    @Test
    void anEmptySectionHasItsDefaults() throws IOException {
        write("application.yaml", """
                greeting: "{} stays text"
                fusebox.defaults:
                  pay:
                    endpoint: e
                    description: Zahlungen für {}
                    breaker: {}
                    retry: { }
                    timeout: { # for now
                      }
                """);

        application().run(context -> {
            EffectivePolicy policy = policyOf(context.getBean(Fusebox.class));
            assertThat(policy.breaker()).isPresent();
            assertThat(policy.retry()).isPresent();
            assertThat(policy.timeout()).isPresent();
        });
    }

    @Test
    void aRateLimitAndTheScopeOfABreakerAreRead() throws IOException {
        write("application.yaml", """
                fusebox.defaults.pay:
                  endpoint: e
                  rate-limit: { calls: 10, burst: 2, max-wait: 1s, scope: fleet }
                  breaker.scope: fleet
                """);

        application().run(context -> {
            EffectivePolicy policy = policyOf(context.getBean(Fusebox.class));
            assertThat(policy.rateLimit())
                    .contains(RateLimitPolicy.builder(10)
                            .burst(2)
                            .maxWait(Duration.ofSeconds(1))
                            .scope(DecisionScope.FLEET)
                            .build());
            assertThat(policy.breaker().orElseThrow().scope()).isEqualTo(DecisionScope.FLEET);
        });
    }

    @Test
    void oneThatNeedsAFieldStopsTheStart() throws IOException {
        write("application.yml", "fusebox.defaults.pay: { endpoint: e, retry.max-attempts: 2, bulkhead: {} }");

        application()
                .run(context -> assertThat(context)
                        .getFailure()
                        .hasStackTraceContaining("fusebox.defaults.pay.bulkhead.maxConcurrent is required"));
    }

    @Test
    void onlyActiveProfilesCount() throws IOException {
        write("application.yaml", """
                fusebox.defaults.pay.endpoint: e
                ---
                spring.config.activate.on-profile: staging
                fusebox.defaults.pay.retry: {}
                ---
                spring.config.activate.on-profile: production
                fusebox.defaults.pay.timeout: {}
                """);
        write("application-production.yaml", "fusebox.defaults.pay.breaker: {}");

        application().withPropertyValues("spring.profiles.active=production").run(context -> {
            EffectivePolicy policy = policyOf(context.getBean(Fusebox.class));
            assertThat(policy.retry()).isEmpty();
            assertThat(policy.timeout()).isPresent();
            assertThat(policy.breaker()).isPresent();
        });
    }

    @Test
    void aPolicyThatArrivesWithNoSectionStopsTheStart() {
        application()
                .withPropertyValues("fusebox.defaults.pay.endpoint=e")
                .run(context -> assertThat(context)
                        .getFailure()
                        .hasStackTraceContaining(
                                "fusebox.defaults.pay has no timeout, breaker, retry, rateLimit or bulkhead"));
    }

    @Test
    void aPolicyFileComesFromTheDiskOrTheClassPath() throws IOException {
        write("shipped policies.yaml", "{ name: pay, endpoint: e, retry: {} }");

        application()
                .withPropertyValues("fusebox.defaults-file=" + directory.resolve("shipped policies.yaml"))
                .run(context -> assertThat(
                                policyOf(context.getBean(Fusebox.class)).retry())
                        .isPresent());
        application()
                .withPropertyValues("fusebox.defaults-file=classpath:/policies.yaml")
                .run(context -> assertThat(
                                policyOf(context.getBean(Fusebox.class)).breaker())
                        .isPresent());
        application()
                .withPropertyValues("fusebox.defaults-file=classpath:missing.yaml")
                .run(context -> assertThat(context)
                        .getFailure()
                        .hasStackTraceContaining(
                                "fusebox.defaults-file cannot be read: class path resource [missing.yaml]"));
    }

    private void write(String name, String yaml) throws IOException {
        Files.writeString(directory.resolve(name), yaml);
    }

    private ApplicationContextRunner application() {
        return new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(FuseboxAutoConfiguration.class))
                .withInitializer(new ConfigDataApplicationContextInitializer())
                .withPropertyValues(
                        "spring.application.name=shop", "fusebox.url=", "spring.config.location=" + directory.toUri());
    }

    private static EffectivePolicy policyOf(Fusebox fusebox) {
        return AdapterGuard.of(fusebox.guard("e")).policy();
    }
}
