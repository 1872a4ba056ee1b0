package dev.fusebox.quarkus.internal;

import dev.fusebox.jdbc.FuseboxJdbc;
import io.agroal.api.AgroalDataSource;
import jakarta.annotation.Priority;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import java.lang.reflect.Proxy;

/** Puts a guard around each datasource as Quarkus makes it, if {@code fusebox.jdbc.enabled} is set. */
@GuardedPools
@Interceptor
@Priority(Interceptor.Priority.LIBRARY_BEFORE)
public class PoolInterceptor {
    private final FuseboxConfig config;
    private final StartedAgent agent;

    PoolInterceptor(FuseboxConfig config, StartedAgent agent) {
        this.config = config;
        this.agent = agent;
    }

    @AroundInvoke
    Object guard(InvocationContext creation) throws Exception {
        AgroalDataSource pool = (AgroalDataSource) creation.proceed();
        if (!config.jdbcEnabled()) {
            return pool;
        }
        String given = (String) creation.getParameters()[0];
        String name = given.equals("<default>") ? "default" : given;
        return Proxy.newProxyInstance(
                AgroalDataSource.class.getClassLoader(),
                new Class<?>[] {AgroalDataSource.class},
                new PoolHandler(pool, agent.whenStarted().thenApply(fusebox -> FuseboxJdbc.of(fusebox, name))));
    }
}
