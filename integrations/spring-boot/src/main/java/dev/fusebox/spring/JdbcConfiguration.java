package dev.fusebox.spring;

import dev.fusebox.Fusebox;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;

/** What {@code fusebox.jdbc.enabled} turns on. */
@ConditionalOnProperty(name = "fusebox.jdbc.enabled", havingValue = "true")
final class JdbcConfiguration {
    @Bean
    static GuardedDataSources fuseboxDataSources(ObjectProvider<Fusebox> fusebox) {
        return new GuardedDataSources(fusebox);
    }

    @Bean
    static PoolMonitors fuseboxPoolMonitors() {
        return new PoolMonitors();
    }
}
