package dev.fusebox.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.Fusebox;
import dev.fusebox.Statistics;
import dev.fusebox.testing.ScriptedServer;
import java.net.URI;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.cloud.client.DefaultServiceInstance;
import org.springframework.cloud.client.ServiceInstance;
import org.springframework.cloud.client.loadbalancer.LoadBalanced;
import org.springframework.cloud.client.loadbalancer.reactive.LoadBalancerBeanPostProcessorAutoConfiguration;
import org.springframework.cloud.client.loadbalancer.reactive.ReactorLoadBalancerClientAutoConfiguration;
import org.springframework.cloud.loadbalancer.config.BlockingLoadBalancerClientAutoConfiguration;
import org.springframework.cloud.loadbalancer.config.LoadBalancerAutoConfiguration;
import org.springframework.cloud.loadbalancer.core.ServiceInstanceListSupplier;
import org.springframework.cloud.loadbalancer.support.ServiceInstanceListSuppliers;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestTemplate;
import org.springframework.web.reactive.function.client.WebClient;

/** Spring Cloud LoadBalancer takes turns between two instances, of which one is failing. */
@SuppressWarnings({"deprecation", "removal"})
class LoadBalancerTest {
    private static final String URL = "http://orders/items/{id}";

    private final ScriptedServer failing = new ScriptedServer();
    private final ScriptedServer healthy = new ScriptedServer();

    static class Clients {
        @Bean
        @LoadBalanced
        RestClient.Builder restClients() {
            return RestClient.builder();
        }

        @Bean
        @LoadBalanced
        WebClient.Builder webClients() {
            return WebClient.builder();
        }

        @Bean
        @LoadBalanced
        RestTemplate template() {
            return new RestTemplate();
        }
    }

    @AfterEach
    void stop() {
        failing.close();
        healthy.close();
    }

    @ParameterizedTest
    @CsvSource({"true, false", "false, true", "true, true"})
    void theEndpointIsTheServiceAndARetryPicksAnotherInstance(boolean automatic, boolean byHand) {
        new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(
                        FuseboxAutoConfiguration.class,
                        LoadBalancerAutoConfiguration.class,
                        BlockingLoadBalancerClientAutoConfiguration.class,
                        org.springframework.cloud.client.loadbalancer.LoadBalancerAutoConfiguration.class,
                        ReactorLoadBalancerClientAutoConfiguration.class,
                        LoadBalancerBeanPostProcessorAutoConfiguration.class))
                .withUserConfiguration(Clients.class)
                .withBean(
                        ServiceInstanceListSupplier.class,
                        () -> ServiceInstanceListSuppliers.from("orders", instanceOf(failing), instanceOf(healthy)))
                .withPropertyValues(
                        "spring.application.name=shop",
                        "spring.cloud.loadbalancer.retry.enabled=false",
                        "fusebox.http.enabled=" + automatic,
                        "fusebox.defaults.orders.endpoint=orders/*",
                        "fusebox.defaults.orders.retry.max-attempts=2",
                        "fusebox.defaults.orders.retry.base-delay=1ms")
                .run(context -> {
                    for (Supplier<String> client : clientsOf(context, automatic, byHand)) {
                        failing.answers(503);
                        healthy.answers(200);

                        assertThat(List.of(client.get(), client.get())).containsOnly(ScriptedServer.bodyOf(200));
                        assertThat(failing.requests).isNotEmpty();
                    }
                    assertThat(context.getBean(Fusebox.class).statistics())
                            .singleElement()
                            .returns("orders/GET /items/{id}", Statistics::endpoint)
                            .satisfies(orders -> assertThat(orders.attempts()).isBetween(11L, 12L));
                });
    }

    private static List<Supplier<String>> clientsOf(ApplicationContext context, boolean automatic, boolean byHand) {
        Fusebox fusebox = context.getBean(Fusebox.class);
        RestClient.Builder restClients =
                context.getBean(RestClient.Builder.class).requestFactory(new SimpleClientHttpRequestFactory());
        WebClient.Builder webClients = context.getBean(WebClient.Builder.class);
        RestTemplate template = context.getBean(RestTemplate.class);
        if (byHand) {
            restClients.requestInterceptor(FuseboxRequestInterceptor.of(fusebox));
            webClients.filter(FuseboxExchangeFilter.of(fusebox));
        }
        if (!automatic) {
            FuseboxRequestInterceptor.of(fusebox).addTo(template);
        }
        RestClient restClient = restClients.build();
        WebClient webClient = webClients.build();
        return List.of(
                () -> restClient.get().uri(URL, 1).retrieve().body(String.class),
                () -> template.getForObject(URL, String.class, 1),
                () -> webClient
                        .get()
                        .uri(URL, 1)
                        .retrieve()
                        .bodyToMono(String.class)
                        .block());
    }

    private static ServiceInstance instanceOf(ScriptedServer server) {
        URI origin = URI.create(server.origin());
        return new DefaultServiceInstance(server.authority(), "orders", origin.getHost(), origin.getPort(), false);
    }
}
