package dev.fusebox.spring;

import dev.fusebox.Fusebox;
import dev.fusebox.feign.FuseboxCapability;
import feign.Client;
import feign.Feign;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.cloud.openfeign.FeignBuilderCustomizer;
import org.springframework.cloud.openfeign.FeignCircuitBreaker;
import org.springframework.cloud.openfeign.Targeter;
import org.springframework.cloud.openfeign.loadbalancer.FeignBlockingLoadBalancerClient;
import org.springframework.cloud.openfeign.loadbalancer.RetryableFeignBlockingLoadBalancerClient;
import org.springframework.core.Ordered;

/** Adds the guard to a Feign client that has none yet, whether as a capability or as Spring Cloud's circuit breaker. */
final class FeignClientGuards implements FeignBuilderCustomizer, Ordered {
    /** The field in which Spring Cloud's targeter keeps the factory of Feign's breakers. */
    static final String BREAKER_FACTORY = "circuitBreakerFactory";

    private final ObjectProvider<Fusebox> fusebox;
    private final ObjectProvider<Targeter> targeters;

    FeignClientGuards(ObjectProvider<Fusebox> fusebox, ObjectProvider<Targeter> targeters) {
        this.fusebox = fusebox;
        this.targeters = targeters;
    }

    /** Late, to see the client and the capabilities that the application's own customizers set. */
    @Override
    public int getOrder() {
        return LOWEST_PRECEDENCE;
    }

    @Override
    public void customize(Feign.Builder builder) {
        if (Fields.get(builder, "client") instanceof Client client) {
            builder.client(abortable(client));
        }
        boolean hasBreaker = builder instanceof FeignCircuitBreaker.Builder && breakersAreGuards();
        boolean hasCapability = Fields.get(builder, "capabilities") instanceof List<?> present
                && present.stream().anyMatch(FuseboxCapability.class::isInstance);
        if (!hasBreaker && !hasCapability) {
            builder.addCapability(FuseboxCapability.of(fusebox.getObject()));
        }
    }

    private boolean breakersAreGuards() {
        return targeters.stream()
                .anyMatch(targeter -> Fields.get(targeter, BREAKER_FACTORY) instanceof FuseboxCircuitBreakerFactory);
    }

    /** The capability cannot find the default client behind a load balancer or another capability, such as Micrometer's. */
    private static Client abortable(Client client) {
        boolean balanced = client instanceof FeignBlockingLoadBalancerClient
                || client instanceof RetryableFeignBlockingLoadBalancerClient;
        if (balanced && Fields.get(client, "delegate") instanceof Client delegate) {
            Fields.set(client, "delegate", FuseboxCapability.abortable(delegate));
        }
        return FuseboxCapability.abortable(client);
    }
}
