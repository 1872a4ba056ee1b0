package dev.fusebox.spring;

import javax.sql.DataSource;
import org.springframework.beans.BeanWrapper;
import org.springframework.beans.PropertyAccessorFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.jdbc.metadata.DataSourcePoolMetadataProvider;
import org.springframework.util.ClassUtils;

/**
 * Gives Spring Boot's monitors the pool in place of its proxy. The health check must not report an open circuit or a full
 * bulkhead as a database that is down, and the meters read a private field of HikariCP's.
 */
final class PoolMonitors implements BeanPostProcessor {
    private static final boolean HAS_METADATA = ClassUtils.isPresent(
            "org.springframework.boot.jdbc.metadata.DataSourcePoolMetadataProvider",
            PoolMonitors.class.getClassLoader());

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (name.equals("dbHealthContributor")) {
            checkPastGuard(bean);
        }
        return HAS_METADATA ? Metadata.pastGuard(bean) : bean;
    }

    /** It goes by names, since the health types are in other packages in each major version. */
    private static void checkPastGuard(Object contributor) {
        if (contributor instanceof Iterable<?> composite) {
            for (Object entry : composite) {
                Object part = properties(entry).getPropertyValue("contributor");
                if (part != null) {
                    checkPastGuard(part);
                }
            }
        } else if (Fields.get(contributor, "dataSource") instanceof DataSource source
                && properties(contributor).isWritableProperty("dataSource")) {
            properties(contributor).setPropertyValue("dataSource", PoolAdvice.unguarded(source));
        }
    }

    private static BeanWrapper properties(Object owner) {
        return PropertyAccessorFactory.forBeanPropertyAccess(owner);
    }

    /** In a class of its own, which is loaded only if its library is there. */
    private static final class Metadata {
        /** Only Spring Boot's own providers, since an application may inject one of its own by its class. */
        static Object pastGuard(Object bean) {
            if (bean instanceof DataSourcePoolMetadataProvider provider
                    && bean.getClass().getName().startsWith("org.springframework.boot.")) {
                return (DataSourcePoolMetadataProvider)
                        source -> provider.getDataSourcePoolMetadata(PoolAdvice.unguarded(source));
            }
            return bean;
        }
    }
}
