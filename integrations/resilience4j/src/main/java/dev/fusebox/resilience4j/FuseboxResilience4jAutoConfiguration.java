package dev.fusebox.resilience4j;

import dev.fusebox.Fusebox;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;

/** Joins the application's Resilience4j registries to its agent. */
@AutoConfiguration
@ConditionalOnClass(name = "io.github.resilience4j.core.Registry")
public class FuseboxResilience4jAutoConfiguration {
    FuseboxResilience4jAutoConfiguration() {}

    @Bean
    static JoiningPostProcessor fuseboxResilience4j(
            ObjectProvider<Fusebox> fusebox, ConfigurableListableBeanFactory beans) {
        SupportedVersions.check();
        return new JoiningPostProcessor(fusebox, beans);
    }

    @Bean
    SmartInitializingSingleton fuseboxResilience4jEscapes(ConfigurableListableBeanFactory beans) {
        return () -> CloudFactories.warnOfOwnRegistries(beans);
    }
}
