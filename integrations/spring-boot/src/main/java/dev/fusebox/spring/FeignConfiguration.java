package dev.fusebox.spring;

import dev.fusebox.Fusebox;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.cloud.openfeign.FeignBuilderCustomizer;
import org.springframework.cloud.openfeign.Targeter;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** With {@code fusebox.http.enabled}, guards the clients of Spring Cloud OpenFeign, so that each call is counted once. */
@ConditionalOnClass(FeignBuilderCustomizer.class)
final class FeignConfiguration {
    private static final String ENABLED = "fusebox.http.enabled";

    @Bean
    static FeignBuilderCustomizer fuseboxFeignClients(
            Environment environment, ObjectProvider<Fusebox> fusebox, ObjectProvider<Targeter> targeters) {
        return isOn(environment, ENABLED) ? new FeignClientGuards(fusebox, targeters) : builder -> {};
    }

    /** Only Feign's breakers are replaced, so this changes Feign's own reference to the factory, and not the factory's bean. */
    @Bean
    static BeanPostProcessor fuseboxFeignBreakers(Environment environment) {
        boolean replaced = isOn(environment, ENABLED) && isOn(environment, "fusebox.http.replace-feign-breakers");
        return new BeanPostProcessor() {
            @Override
            public Object postProcessAfterInitialization(Object bean, String name) {
                if (replaced && bean instanceof Targeter) {
                    Fields.set(bean, FeignClientGuards.BREAKER_FACTORY, new FallbackOnlyBreakerFactory());
                }
                return bean;
            }
        };
    }

    private static boolean isOn(Environment environment, String setting) {
        return environment.getProperty(setting, Boolean.class, false);
    }
}
