package dev.fusebox.resilience4j;

import java.lang.System.Logger.Level;
import java.lang.reflect.Method;
import java.util.List;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Finds the registries that an application has given to Spring Cloud's factories without making them beans. */
final class CloudFactories {
    private static final List<String> FACTORIES = List.of(
            "org.springframework.cloud.circuitbreaker.resilience4j.Resilience4JCircuitBreakerFactory",
            "org.springframework.cloud.circuitbreaker.resilience4j.ReactiveResilience4JCircuitBreakerFactory");

    private CloudFactories() {}

    static void warnOfOwnRegistries(ConfigurableListableBeanFactory beans) {
        for (String name : beans.getSingletonNames()) {
            Object bean = beans.getSingleton(name);
            if (bean == null
                    || !FACTORIES.contains(ClassUtils.getUserClass(bean).getName())) {
                continue;
            }
            Method getter = ClassUtils.getMethodIfAvailable(bean.getClass(), "getCircuitBreakerRegistry");
            Object registry = getter == null ? null : ReflectionUtils.invokeMethod(getter, bean);
            if (registry != null && !JoinedRegistry.isJoined(registry) && !AopUtils.isAopProxy(registry)) {
                Decorators.LOG.log(
                        Level.WARNING,
                        "The circuit breakers of " + name + " run without Fusebox, since their registry is not a bean."
                                + " Make it one, and pass that bean to configureCircuitBreakerRegistry.");
            }
        }
    }
}
