package dev.fusebox.spring;

import dev.fusebox.Fusebox;
import dev.fusebox.jdbc.FuseboxJdbc;
import java.lang.reflect.Modifier;
import java.sql.SQLException;
import java.util.Collection;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.scope.ScopedObject;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.Ordered;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.util.function.SingletonSupplier;

/**
 * Guards each pool that is a bean, once every singleton has been made. Migrations run before that, and must not be held to a
 * timeout that was chosen for requests.
 */
final class GuardedDataSources implements BeanPostProcessor, SmartInitializingSingleton, Ordered {
    private static final Log LOG = LogFactory.getLog(GuardedDataSources.class);

    private final ObjectProvider<Fusebox> fusebox;
    private volatile boolean started;

    GuardedDataSources(ObjectProvider<Fusebox> fusebox) {
        this.fusebox = fusebox;
    }

    /** First, so that the guard is next to the pool whatever else wraps it. */
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public void afterSingletonsInstantiated() {
        started = true;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String beanName) {
        // A scope's proxy has no target yet. Each target comes here when it is made.
        if (!(bean instanceof DataSource pool) || bean instanceof ScopedObject || isGuarded(pool)) {
            return bean;
        }
        if (passesCallsOn(pool)) {
            LOG.warn("Fusebox does not guard the DataSource " + beanName
                    + ", which passes its calls on. Make each pool behind it a bean, or wrap each with FuseboxJdbc");
            return bean;
        }
        ProxyFactory proxy = new ProxyFactory(pool);
        proxy.setProxyTargetClass(canBeSubclassed(pool.getClass()));
        proxy.addAdvice(new PoolAdvice(
                pool,
                SingletonSupplier.of(() -> FuseboxJdbc.of(fusebox.getObject(), nameOf(beanName))),
                () -> started));
        return proxy.getProxy(pool.getClass().getClassLoader());
    }

    private static String nameOf(String beanName) {
        String name =
                ScopedProxyUtils.isScopedTarget(beanName) ? ScopedProxyUtils.getOriginalBeanName(beanName) : beanName;
        return name.equals("dataSource") ? "default" : name;
    }

    private static boolean isGuarded(DataSource source) {
        try {
            if (Libraries.JDBC && source instanceof AbstractRoutingDataSource router) {
                Collection<DataSource> targets = router.getResolvedDataSources().values();
                return !targets.isEmpty() && targets.stream().allMatch(GuardedDataSources::isGuarded);
            }
            return source.isWrapperFor(FuseboxJdbc.class);
        } catch (SQLException | RuntimeException doesNotSay) {
            return false;
        }
    }

    /** A guard around a router would give all its databases one breaker, and one around a lazy proxy would miss the wait. */
    private static boolean passesCallsOn(DataSource source) {
        return Libraries.JDBC
                && (source instanceof AbstractRoutingDataSource || source instanceof DelegatingDataSource);
    }

    /** A subclass can still be injected as a HikariDataSource, but would run a final method on its own empty fields. */
    private static boolean canBeSubclassed(Class<?> type) {
        return !Modifier.isFinal(type.getModifiers())
                && Stream.of(type.getMethods())
                        .filter(method -> method.getDeclaringClass() != Object.class)
                        .noneMatch(method -> Modifier.isFinal(method.getModifiers()));
    }
}
