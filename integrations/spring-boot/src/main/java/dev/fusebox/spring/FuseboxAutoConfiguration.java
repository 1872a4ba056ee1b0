package dev.fusebox.spring;

import dev.fusebox.Fusebox;
import dev.fusebox.Policy;
import dev.fusebox.spi.CallObserver;
import dev.fusebox.spi.ContextPropagator;
import org.springframework.aop.config.AopConfigUtils;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigureOrder;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.context.annotation.Role;
import org.springframework.core.Ordered;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.type.AnnotationMetadata;

/**
 * The agent as a bean, unless the application has its own, and whatever of the rest its class path allows. It comes after
 * Spring Cloud's other circuit breakers, so that it never displaces them, and before OpenFeign, which looks for one.
 */
@AutoConfiguration(
        afterName = {
            "org.springframework.cloud.circuitbreaker.resilience4j.Resilience4JAutoConfiguration",
            "org.springframework.cloud.circuitbreaker.resilience4j.ReactiveResilience4JAutoConfiguration"
        },
        beforeName = "org.springframework.cloud.openfeign.FeignAutoConfiguration")
@AutoConfigureOrder(Ordered.LOWEST_PRECEDENCE)
@EnableConfigurationProperties(FuseboxProperties.class)
@Import({
    FuseboxAutoConfiguration.Proxying.class,
    HttpConfiguration.Blocking.class,
    HttpConfiguration.Reactive.class,
    FeignConfiguration.class,
    MonitoringConfiguration.Metrics.class,
    MonitoringConfiguration.Tracing.class,
    MonitoringConfiguration.Boot3Health.class,
    MonitoringConfiguration.Boot4Health.class,
    JdbcConfiguration.class,
    CloudConfiguration.Blocking.class,
    CloudConfiguration.Reactive.class
})
public class FuseboxAutoConfiguration {
    /** Also where the application has switched Spring Boot's own proxying off, which would leave its methods unguarded. */
    static class Proxying implements ImportBeanDefinitionRegistrar {
        @Override
        public void registerBeanDefinitions(AnnotationMetadata importing, BeanDefinitionRegistry registry) {
            AopConfigUtils.registerAutoProxyCreatorIfNecessary(registry);
        }
    }

    FuseboxAutoConfiguration() {}

    @Bean
    @ConditionalOnMissingBean
    Fusebox fusebox(
            FuseboxProperties properties,
            ConfigurableEnvironment environment,
            ObjectProvider<ContextPropagator> propagators,
            ObjectProvider<CallObserver> observers) {
        Fusebox.Builder builder = properties.builder(environment.getProperty("spring.application.name"));
        SpringContexts.present().forEach(builder::propagate);
        propagators.orderedStream().forEach(builder::propagate);
        observers.orderedStream().forEach(builder::observe);
        return builder.defaults(DefaultPolicies.in(environment).toArray(Policy[]::new))
                .build();
    }

    @Bean
    @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
    static GuardedCaching fuseboxCaching() {
        return new GuardedCaching();
    }

    @Bean
    @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
    static GuardedAdvisor fuseboxAdvisor(ObjectProvider<Fusebox> fusebox, GuardedCaching caching) {
        return GuardedAdvisor.forUncached(fusebox, caching);
    }

    @Bean
    @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
    static GuardedAdvisor fuseboxCachedAdvisor(ObjectProvider<Fusebox> fusebox, GuardedCaching caching) {
        return GuardedAdvisor.forCached(fusebox, caching);
    }

    @Bean
    static GuardedMethods fuseboxMethodChecks() {
        return new GuardedMethods();
    }
}
