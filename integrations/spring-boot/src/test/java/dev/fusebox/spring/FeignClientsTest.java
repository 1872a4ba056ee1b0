package dev.fusebox.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.fusebox.CallTimeoutException;
import dev.fusebox.Fusebox;
import dev.fusebox.Statistics;
import dev.fusebox.feign.FuseboxCapability;
import dev.fusebox.testing.ScriptedServer;
import feign.FeignException;
import feign.Retryer;
import feign.codec.Decoder;
import feign.codec.Encoder;
import feign.codec.StringDecoder;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.cloud.client.DefaultServiceInstance;
import org.springframework.cloud.client.ServiceInstance;
import org.springframework.cloud.loadbalancer.config.BlockingLoadBalancerClientAutoConfiguration;
import org.springframework.cloud.loadbalancer.config.LoadBalancerAutoConfiguration;
import org.springframework.cloud.loadbalancer.core.ServiceInstanceListSupplier;
import org.springframework.cloud.loadbalancer.support.ServiceInstanceListSuppliers;
import org.springframework.cloud.openfeign.EnableFeignClients;
import org.springframework.cloud.openfeign.FallbackFactory;
import org.springframework.cloud.openfeign.FeignAutoConfiguration;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.cloud.openfeign.loadbalancer.FeignLoadBalancerAutoConfiguration;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;

/** Spring Cloud OpenFeign's clients, behind its load balancer and with a retryer of their own. */
@Timeout(value = 50, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@SuppressWarnings("deprecation")
class FeignClientsTest {
    private static final String ENABLED = "fusebox.http.enabled=true";
    private static final String BREAKERS = "spring.cloud.openfeign.circuitbreaker.enabled=true";
    private static final String ITEM = "orders/GET /v1/items/{id}";

    @FeignClient(name = "orders", path = "/v1", fallbackFactory = OrdersFallback.class)
    interface Orders {
        @GetMapping("/items/{id}")
        String item(@PathVariable("id") int id);
    }

    @FeignClient(name = "files")
    interface Files {
        @PutMapping("/file")
        void upload(@RequestBody String content);
    }

    @FeignClient(name = "stock", url = "${origin}")
    interface Stock {
        @GetMapping("/level")
        String level();
    }

    static class OrdersFallback implements FallbackFactory<Orders> {
        @Override
        public Orders create(Throwable cause) {
            return id -> cause.getClass().getSimpleName();
        }
    }

    @EnableFeignClients(clients = {Orders.class, Files.class, Stock.class})
    @Import(OrdersFallback.class)
    static class Clients {
        @Bean
        Retryer retryer() {
            return new Retryer.Default(1, 1, 5);
        }

        @Bean
        Encoder encoder() {
            return new Encoder.Default();
        }

        @Bean
        Decoder decoder() {
            return new StringDecoder();
        }
    }

    static class OwnNames {
        @Bean
        FuseboxCapability names(Fusebox fusebox) {
            return FuseboxCapability.of(fusebox).naming(request -> "own/name");
        }
    }

    private final ScriptedServer first = new ScriptedServer();
    private final ScriptedServer second = new ScriptedServer();

    @AfterEach
    void stop() {
        first.close();
        second.close();
    }

    @Test
    void theEndpointIsTheServiceAndARetryPicksAnotherInstance() {
        first.answers(503);
        second.answers(200);

        application(first.origin(), second.origin()).withPropertyValues(ENABLED).run(context -> {
            Orders orders = context.getBean(Orders.class);

            assertThat(List.of(orders.item(1), orders.item(2))).containsOnly(ScriptedServer.bodyOf(200));
            assertThat(first.requests).isNotEmpty();
            assertThat(attempts(context)).containsExactly(tuple(ITEM, 2L + first.requests.size()));
        });
    }

    @Test
    void aClientWithAUrlIsNamedAfterItAndItsRetryerAddsNoRequests() {
        first.answers(new ScriptedServer.Answer(503, "0"));

        application().withPropertyValues(ENABLED).run(context -> {
            assertThatThrownBy(context.getBean(Stock.class)::level).isInstanceOf(FeignException.class);

            assertThat(first.requests).hasSize(2);
            assertThat(attempts(context)).containsExactly(tuple(first.authority() + "/GET /level", 2L));
        });
    }

    @Test
    void withoutTheSettingNothingIsGuarded() {
        first.answers(200);

        application().run(context -> {
            assertThat(context.getBean(Stock.class).level()).startsWith("200");
            assertThat(attempts(context)).isEmpty();
        });
    }

    @Test
    void theApplicationsOwnCapabilityIsTheOnlyGuard() {
        first.answers(200);

        application()
                .withPropertyValues(ENABLED)
                .withUserConfiguration(OwnNames.class)
                .run(context -> {
                    context.getBean(Stock.class).level();

                    assertThat(attempts(context)).containsExactly(tuple("own/name", 1L));
                });
    }

    @Test
    void aTimeoutAbortsABlockedUploadBehindTheLoadBalancer() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
            application("http://127.0.0.1:" + silent.getLocalPort())
                    .withPropertyValues(ENABLED, "fusebox.defaults.all.timeout.per-attempt=300ms")
                    .run(context -> assertThatThrownBy(
                                    () -> context.getBean(Files.class).upload("x".repeat(32 << 20)))
                            .isInstanceOf(CallTimeoutException.class));
        }
    }

    @Test
    void aBreakerOfFuseboxsFactoryStaysTheOnlyGuard() {
        first.answers(503);

        application(first.origin())
                .withPropertyValues(ENABLED, BREAKERS, "fusebox.defaults.all.timeout.per-attempt=30s")
                .run(context -> {
                    assertThat(context.getBean(Orders.class).item(1)).isEqualTo("ServiceUnavailable");
                    assertThat(attempts(context)).containsExactly(tuple("Ordersitemint", 1L));
                });
    }

    @Test
    void aReplacedBreakerOnlyRunsTheFallback() {
        first.answers(503);

        application(first.origin())
                .withPropertyValues(ENABLED, BREAKERS, "fusebox.http.replace-feign-breakers=true")
                .run(context -> {
                    assertThat(context.getBean(Orders.class).item(1)).isEqualTo("ServiceUnavailable");
                    assertThat(first.requests).hasSize(2);
                    assertThat(attempts(context)).containsExactly(tuple(ITEM, 2L));
                });
    }

    private ApplicationContextRunner application(String... origins) {
        ServiceInstance[] instances = Stream.of(origins)
                .map(URI::create)
                .map(origin -> new DefaultServiceInstance(
                        origin.toString(), "orders", origin.getHost(), origin.getPort(), false))
                .toArray(ServiceInstance[]::new);
        return new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(
                        FuseboxAutoConfiguration.class,
                        LoadBalancerAutoConfiguration.class,
                        BlockingLoadBalancerClientAutoConfiguration.class,
                        FeignLoadBalancerAutoConfiguration.class,
                        FeignAutoConfiguration.class))
                .withUserConfiguration(Clients.class)
                .withBean(
                        ServiceInstanceListSupplier.class, () -> ServiceInstanceListSuppliers.from("orders", instances))
                .withPropertyValues(
                        "origin=" + first.origin(),
                        "spring.application.name=shop",
                        "spring.cloud.loadbalancer.retry.enabled=false",
                        "fusebox.defaults.all.endpoint=*",
                        "fusebox.defaults.all.retry.max-attempts=2",
                        "fusebox.defaults.all.retry.base-delay=1ms");
    }

    private static List<Tuple> attempts(ApplicationContext context) {
        List<Statistics> all = context.getBean(Fusebox.class).statistics();
        return all.stream().map(one -> tuple(one.endpoint(), one.attempts())).toList();
    }
}
