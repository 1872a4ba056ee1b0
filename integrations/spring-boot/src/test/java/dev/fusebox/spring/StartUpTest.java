package dev.fusebox.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.Guarded;
import dev.fusebox.RetryPolicy;
import dev.fusebox.Statistics;
import dev.fusebox.Verdict;
import dev.fusebox.micrometer.FuseboxMetrics;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.EffectivePolicy;
import dev.fusebox.testing.ScriptedServer;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.i18n.LocaleContextHolder;
import org.springframework.core.env.PropertySource;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.util.ReflectionUtils;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestTemplate;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Mono;

class StartUpTest {
    static class MissingFallback {
        @Guarded(value = "e", fallback = "spare")
        public String call(int id) {
            return spare(String.valueOf(id));
        }

        String spare(String id) {
            return id;
        }
    }

    static class WrongResult {
        @Guarded(value = "e", fallback = "spare")
        public Mono<String> call() {
            return Mono.empty();
        }

        Mono<Integer> spare() {
            return Mono.empty();
        }
    }

    static class Hidden {
        @Guarded("e")
        @SuppressWarnings("UnusedMethod")
        private void call() {}
    }

    static class Final {
        @Guarded("e")
        public final void call() {}
    }

    static class Suspending {
        @Guarded("e")
        public Object call(kotlin.coroutines.Continuation<String> continuation) {
            return continuation;
        }
    }

    static class BareFuture {
        @Guarded("e")
        public Future<String> call() {
            return new CompletableFuture<>();
        }
    }

    private final ApplicationContextRunner unnamed =
            new ApplicationContextRunner().withConfiguration(AutoConfigurations.of(FuseboxAutoConfiguration.class));
    private final ApplicationContextRunner application =
            unnamed.withPropertyValues("spring.application.name=shop", "fusebox.url=");

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "MissingFallback | its class has no fallback spare(int) or spare(int, Exception)",
                "WrongResult | its fallback spare returns reactor.core.publisher.Mono<java.lang.Integer>",
                "Hidden | it is private",
                "Final | it is final",
                "Suspending | it is a suspend function",
                "BareFuture | the work of its java.util.concurrent.Future would go unguarded"
            })
    void aMethodThatCannotBeGuardedStopsTheApplication(String bean, String reason) throws ClassNotFoundException {
        application
                .withUserConfiguration(Class.forName(getClass().getName() + "$" + bean))
                .run(context -> assertThat(context).getFailure().hasStackTraceContaining(bean + ".call: " + reason));
    }

    @Test
    void aServiceWithNoNameOrABadDefaultIsToldSo() {
        unnamed.run(context -> assertThat(context)
                .getFailure()
                .hasStackTraceContaining("set spring.application.name or fusebox.service"));
        application
                .withPropertyValues("fusebox.defaults.pay.endpoint=e", "fusebox.defaults.pay.breaker.open-for=30")
                .run(context -> assertThat(context)
                        .getFailure()
                        .hasStackTraceContaining("fusebox.defaults.pay.breaker.openFor must be a duration"));
    }

    @Test
    void defaultsComeFromYamlWithPlaceholdersAndAProfileReplacesAList() throws IOException {
        String yaml = """
                fusebox.defaults.payments:
                  endpoint: payments/*
                  breaker.enabled: true
                  timeout.per-attempt: ${PATIENCE:2s}
                  retry: { maxAttempts: 5, statuses: [502, 503] }
                """;
        PropertySource<?> file = new YamlPropertySourceLoader()
                .load("file", new ByteArrayResource(yaml.getBytes(StandardCharsets.UTF_8)))
                .get(0);

        application
                .withInitializer(
                        context -> context.getEnvironment().getPropertySources().addLast(file))
                .withPropertyValues("fusebox.defaults.payments.retry.statuses[0]=500")
                .run(context -> {
                    EffectivePolicy policy = AdapterGuard.of(
                                    context.getBean(Fusebox.class).guard("payments/charge"))
                            .policy();
                    assertThat(policy.breaker()).isPresent();
                    assertThat(policy.timeout().orElseThrow().perAttempt()).contains(Duration.ofSeconds(2));
                    assertThat(policy.retry())
                            .contains(RetryPolicy.builder()
                                    .maxAttempts(5)
                                    .statuses(500)
                                    .build());
                });
    }

    @Test
    void anOpenCircuitShowsInTheHealthWhichStaysUp() {
        application
                .withPropertyValues("fusebox.defaults.all.endpoint=*", "fusebox.defaults.all.breaker.window-calls=1")
                .run(context -> {
                    context.getBean(Fusebox.class)
                            .guard("payments/charge")
                            .acquire()
                            .complete(Verdict.FAILURE);

                    // By reflection, since its type differs between the versions that this runs under.
                    Object health = ReflectionUtils.findMethod(
                                    context.getBean("fuseboxHealthIndicator")
                                            .getClass()
                                            .getInterfaces()[0],
                                    "health")
                            .invoke(context.getBean("fuseboxHealthIndicator"));

                    assertThat(health.toString())
                            .startsWith("UP")
                            .contains("open=payments/charge", "controlPlane=STANDALONE");
                    assertThat(context).hasSingleBean(FuseboxMetrics.class);
                });
    }

    @Test
    void itStartsWithNoneOfTheOptionalLibraries() {
        application
                .withClassLoader(new FilteredClassLoader(
                        "reactor", "io.micrometer.core", "org.springframework.web", "org.springframework.cloud"))
                .run(context -> assertThat(context).hasSingleBean(Fusebox.class).doesNotHaveBean("fuseboxMetrics"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @SuppressWarnings({"deprecation", "removal"})
    void clientsAreGuardedOnlyWhenThatIsAskedFor(boolean enabled) {
        try (ScriptedServer server = new ScriptedServer()) {
            server.answers(200);
            application
                    .withPropertyValues("fusebox.http.enabled=" + enabled)
                    .withBean(RestClient.Builder.class, RestClient::builder)
                    .withBean(WebClient.Builder.class, WebClient::builder)
                    .withBean(RestTemplate.class, () -> new RestTemplate())
                    .run(context -> {
                        String url = server.origin() + "/{id}";
                        context.getBean(RestClient.Builder.class)
                                .build()
                                .get()
                                .uri(url, 1)
                                .retrieve()
                                .toBodilessEntity();
                        context.getBean(WebClient.Builder.class)
                                .build()
                                .get()
                                .uri(url, 1)
                                .retrieve()
                                .toBodilessEntity()
                                .block();
                        context.getBean(RestTemplate.class).getForObject(url, String.class, 1);

                        assertThat(context.getBean(Fusebox.class)
                                        .guard(server.authority() + "/GET /{id}")
                                        .statistics()
                                        .successes())
                                .isEqualTo(enabled ? 3 : 0);
                    });
        }
    }

    @Test
    void springCloudsBreakersAreGuardsThatCodeCanMakeIdempotent() {
        application
                .withPropertyValues(
                        "fusebox.defaults.all.endpoint=*",
                        "fusebox.defaults.all.retry.base-delay=0s",
                        "fusebox.defaults.all.timeout.per-attempt=1m")
                .run(context -> {
                    FuseboxCircuitBreakerFactory factory = context.getBean(FuseboxCircuitBreakerFactory.class);
                    factory.configure(views -> views.apply(Guard::idempotent), "catalog/list");
                    Supplier<String> failing = () -> {
                        throw new IllegalStateException("down");
                    };

                    assertThat(factory.create("catalog/list").run(failing, Throwable::getMessage))
                            .isEqualTo("down");
                    assertThat(context.getBean(FuseboxReactiveCircuitBreakerFactory.class)
                                    .create("orders/add")
                                    .run(Mono.fromSupplier(failing), cause -> Mono.just("later"))
                                    .block())
                            .isEqualTo("later");
                    assertThat(context.getBean(Fusebox.class).statistics())
                            .extracting(Statistics::attempts)
                            .containsExactly(3L, 1L);
                });
    }

    @Test
    void theUserTheRequestAndTheLocaleFollowACallToItsThread() {
        Authentication user = new TestingAuthenticationToken("user", "");
        RequestAttributes request = (RequestAttributes)
                new ProxyFactory(RequestAttributes.class, (MethodInterceptor) call -> null).getProxy();
        application.run(context -> {
            SecurityContextHolder.getContext().setAuthentication(user);
            RequestContextHolder.setRequestAttributes(request);
            LocaleContextHolder.setLocale(Locale.KOREAN);
            try {
                List<Object> seen = context.getBean(Fusebox.class)
                        .guard("e")
                        .isolated()
                        .call(() -> List.of(
                                SecurityContextHolder.getContext().getAuthentication(),
                                RequestContextHolder.currentRequestAttributes(),
                                LocaleContextHolder.getLocale()));

                assertThat(seen).containsExactly(user, request, Locale.KOREAN);
            } finally {
                SecurityContextHolder.clearContext();
                RequestContextHolder.resetRequestAttributes();
                LocaleContextHolder.resetLocaleContext();
            }
        });
    }

    @Test
    void editorsAreToldOfEverySetting() throws IOException {
        URL jar = FuseboxProperties.class.getProtectionDomain().getCodeSource().getLocation();
        try (URLClassLoader own = new URLClassLoader(new URL[] {jar}, null)) {
            assertThat(new String(
                            own.getResourceAsStream("META-INF/spring-configuration-metadata.json")
                                    .readAllBytes(),
                            StandardCharsets.UTF_8))
                    .contains(
                            "fusebox.url",
                            "Addresses of the control plane",
                            "fusebox.cache-directory",
                            "fusebox.defaults",
                            "fusebox.http.enabled");
        }
    }
}
